//! Students' sources: their languages, and the files that a program may use. Which of them it does
//! use is left to the toolchains.

mod folder;
pub(crate) mod java;
mod language;
mod mentions;
mod submission;
pub(crate) mod tokens;

pub use self::folder::{Folder, HandedIn, MAX_FILES, Source, has_extension};
pub use self::language::Language;
pub use self::submission::Submission;
pub use self::tokens::code_only;
