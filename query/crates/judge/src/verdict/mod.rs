//! The verdict on a run, the reason for it, and a sentence that tells the student what to fix.

mod code;
mod diagnostics;
mod evidence;
mod explanations;
mod own_names;
mod reply;
mod run;
mod trace;

pub use self::code::Verdict;
pub(crate) use self::own_names::OwnNames;
pub use self::reply::{Blanks, Reply};
pub(crate) use self::run::ProgramText;
pub use self::run::Run;
