//! What a contest tells: the standings, the sheets and the pages.

pub mod csv;
pub mod pages;
mod plain;
mod sheets;
mod standings;
mod work;

pub use self::plain::plain_text;
pub use self::sheets::SheetFormat;
pub use self::standings::{Outcome, Standing};
pub(crate) use self::standings::{fingerprint, rank, same_sources};
pub use self::work::{Examined, Work};
