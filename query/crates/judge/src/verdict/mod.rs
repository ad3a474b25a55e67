//! The verdict on a run, the reason for it, and what can be said to the student.

mod advice;
mod judging;
mod run;

pub(crate) use self::judging::Judging;
pub use self::run::Run;
