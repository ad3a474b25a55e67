//! The standings, each contestant's own page, and the statements. Each stands alone, with no script and no network.

mod advice;
mod contestant;
mod frame;
mod index;
mod listing;
mod statement;

pub(crate) use self::contestant::contestant;
pub use self::contestant::tried;
pub(crate) use self::index::index;
pub use self::statement::statement;
