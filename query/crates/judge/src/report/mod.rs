//! What a contest tells: the standings, the sheets and the pages.

pub mod pages;
mod plain;
mod sheets;

pub use self::plain::plain_text;
pub use self::sheets::SheetFormat;
