//! What a stranger's command may reach. Only Linux enforces it.

mod readable;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other.rs")]
mod system;

pub use self::readable::ReadablePaths;
pub use self::system::{Abilities, Confinement, shortcomings};
