//! The verdict on a run, the reason for it, and a sentence that tells the student what to fix.

mod evidence;
mod explanations;
mod run;

pub(crate) use self::run::ProgramText;
pub use self::run::Run;
