//! Students' sources: their languages, and the files that a program may use. Which of them it does
//! use is left to the toolchains.

mod file;
mod folder;
mod language;
mod submission;
pub mod tokens;

pub use self::file::{HandedIn, MAX_FILES, Source, has_extension};
pub use self::folder::Folder;
pub use self::language::Language;
pub(crate) use self::language::{module_name, stem};
pub use self::submission::Submission;
