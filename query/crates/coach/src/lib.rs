//! Makes tests, knows the mistakes, and shrinks a board. It knows nothing of processes or languages:
//! a program is a closure from a board to a [`Response`].
//!
//! A [`Case`] is a board of either [`Problem`], and a [`Suite`] is a folder of [`Test`]s, such as
//! [`generate`] makes.
//! A [`Reply`] gets its [`Verdict`] from the right answer. The [`Coach`] runs a failing program again,
//! and its [`Findings`] are a small board and a [`Theory`] of the program's [`Mistake`]s.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

mod inquiry;
mod mistakes;
mod number;
mod problem;
mod reply;
mod response;
mod suite;
#[cfg(test)]
mod tests;
mod verdict;

pub use self::inquiry::{Coach, Counterexample, Findings};
pub use self::mistakes::{Film, Mistake, Physics, Picture, Theory};
pub use self::number::LastNumber;
pub use self::problem::{Case, Problem, Test};
pub use self::reply::{Blanks, Reply};
pub use self::response::Response;
pub use self::suite::{
    Finding, MAX_TESTS, Random, Suite, audit, boards_with_answer, check_answer_file, generate,
    unreachable_warning, validate, write_tests,
};
pub use self::verdict::Verdict;

/// It is told of each further piece of a long job that is done, from any thread.
pub type Advance<'a> = dyn Fn(usize) + Sync + 'a;
