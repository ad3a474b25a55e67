//! Students' sources: their languages, and which files make one program.

mod gather;
mod language;
pub(crate) mod outline;
mod submission;
mod tokens;

pub use self::gather::{Files, HandedIn};
pub use self::language::Language;
pub use self::submission::{MAX_SOURCE, Role, Source, Submission};
pub use self::tokens::code_only;
