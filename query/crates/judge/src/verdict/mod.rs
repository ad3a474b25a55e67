//! The verdict on a run, the reason for it, and a sentence that tells the student what to fix.

mod code;
mod diagnostics;
mod evidence;
mod explanations;
mod message;
mod reason;
mod reply;
mod run;
mod trace;

pub use self::code::Verdict;
pub(crate) use self::message::OwnNames;
pub use self::reason::Reason;
pub use self::reply::{Blanks, Reply};
pub use self::run::Run;
pub(crate) use self::run::{ProgramText, Setting};
