//! The standings and each contestant's own page. Each stands alone, with no script and no network.

mod advice;
mod contestant;
mod frame;
mod index;
mod listing;

pub use self::contestant::contestant;
pub use self::index::index;
