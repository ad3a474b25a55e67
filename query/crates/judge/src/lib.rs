//! From a class's folder to marks, pages and results. It parses no arguments and prints nothing.
//!
//! A [`contest`] goes through these modules, and each imports only from those before it:
//!
//! 1. [`class`] finds who handed in what.
//! 2. [`verdict`] judges one [`Run`](verdict::Run), and [`run`] runs a program on the tests.
//! 3. [`grading`] makes an [`Attempt`](grading::Attempt) of each program, and finds the one that counts.
//! 4. [`trial`] tells by the statement's samples what a program is for, where no name does.
//! 5. [`standings`] has each contestant's [`Mark`](standings::Mark)s.
//! 6. [`results`] compares them with the last ones, and puts the new files in the place of the old.
//! 7. [`report`] writes the sheets and pages.
//!
//! All may use the contest's [`rules`], the [`layout`] of the results, and [`csv`].

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

pub mod class;
pub mod contest;
pub mod csv;
mod figures;
pub mod grading;
pub mod layout;
pub mod report;
pub mod results;
pub mod rules;
pub mod run;
mod samples;
pub mod standings;
pub mod trial;
pub mod verdict;
