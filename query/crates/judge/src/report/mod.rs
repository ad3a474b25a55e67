//! What a contest tells: the standings, the sheets and the pages.

mod marks;
pub mod pages;
mod plain;
mod sheets;

pub(crate) use self::marks::marks;
pub use self::plain::plain_text;
pub use self::sheets::SheetFormat;
