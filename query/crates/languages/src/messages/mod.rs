//! Reads what compilers and dying programs print.

mod diagnostics;
mod own_names;
mod trace;

pub use self::diagnostics::{first_error, warnings};
pub use self::own_names::OwnNames;
pub use self::trace::Trace;
