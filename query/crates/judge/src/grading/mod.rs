//! One contestant's programs for one problem: how each did, and which counts.

mod attempt;
mod choice;
mod task;
mod way;
mod work;

pub use self::attempt::Attempt;
pub use self::choice::attempts;
pub use self::task::Task;
pub use self::work::Work;
