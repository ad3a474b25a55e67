//! Tests, checking and grading for both problems. It parses no arguments and prints nothing.
//!
//! A [`contest`] goes through these stages:
//!
//! 1. [`class`] finds who handed in what, and [`source`] where a program may start.
//! 2. [`suite`] reads or generates the tests.
//! 3. [`compile`] makes programs of the sources.
//! 4. [`run`] runs them on the tests, each as a [`process`] within limits.
//! 5. [`verdict`] judges and explains each run, and the [`coach`] runs a wrong program again, to find
//!    a small board that it fails and to name its [`mistakes`].
//! 6. [`report`] writes the sheets and pages, with drawings from `figures`, in the chosen [`locale`].
//! 7. [`results`] puts them in the place of the old ones.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

pub mod class;
pub mod coach;
pub mod compile;
pub mod contest;
mod figures;
pub mod locale;
pub mod mistakes;
pub mod problem;
pub mod process;
pub mod report;
pub mod results;
pub mod run;
pub mod source;
pub mod suite;
pub mod task;
#[cfg(test)]
mod tests;
mod text;
pub mod verdict;

/// It is told of each further piece of a long job that is done, from any thread.
pub type Advance<'a> = dyn Fn(usize) + Sync + 'a;
