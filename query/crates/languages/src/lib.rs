//! Makes programs of a folder of sources, and reads what a tool said. It knows nothing of tests,
//! boards or marks.
//!
//! [`Languages`] reads a student's [`Folder`], in which each [`Submission`] may be a program.
//! [`Toolchains`] builds that in one way after another, and gives each [`Program`] to the caller to
//! try. What a compiler or a dying program said becomes a [`Diagnostic`].
//!
//! Each module imports only from those before it: `encoding`, `source`, `messages`, `build`, `each`
//! (a file or folder for each language), `languages` (their list) and `toolchains`.

#![expect(missing_docs, reason = "it is no API, and most names say it all")]

mod build;
mod each;
mod encoding;
#[cfg(feature = "fuzzing")]
pub mod fuzzing;
mod languages;
mod messages;
mod source;
mod toolchains;

pub use self::build::{Program, Refusal};
pub use self::encoding::Decoder;
pub use self::languages::Languages;
pub use self::messages::{Diagnostic, OwnLine, Trace};
pub use self::source::{Folder, HandedIn, Language, MAX_FILES, Source, Submission, has_extension};
pub use self::toolchains::{NoProgram, Settings, Toolchains};
