//! Makes programs of a folder of sources, and reads what a tool said. It knows nothing of tests,
//! boards or marks.
//!
//! [`Languages`] reads a student's [`Folder`], in which each [`Submission`] may be a program.
//! [`Toolchains`] has the compilers, and a [`Workshop`] gives them a copy of the folder.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

mod compile;
mod encoding;
mod languages;
mod messages;
mod source;

pub use self::compile::{Build, Settings, Toolchains, Workshop, telling_warnings};
pub use self::encoding::Decoder;
pub use self::languages::Languages;
pub use self::messages::{OwnNames, Trace, first_error, warnings};
pub use self::source::{
    Folder, HandedIn, Language, MAX_FILES, Source, Submission, code_only, has_extension,
};
