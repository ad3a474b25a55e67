//! Known mistakes: wrong solvers to pick tests by, and to recognise programs by.
//!
//! The `catalogue` names them. A `variant` is one way to make one, as a Bubble `solver` or a 2048
//! `scorer`. A `theory` is that a program has one or two variants, and the `diagnoser` holds it to
//! the `record` of what the program printed. The [`Coach`](crate::Coach) tests it on further boards.

mod answers;
mod catalogue;
mod clicks;
mod diagnoser;
mod physics;
mod record;
mod scorer;
mod solver;
#[cfg(test)]
mod tests;
mod theory;
mod variant;

pub use self::catalogue::{CONSTANT, Mistake, RIGHT_NUMBERS};
pub use self::diagnoser::Diagnoser;
pub use self::physics::{Film, Physics, Picture};
pub use self::record::{Observation, Record};
pub use self::theory::{SPARSE, Theory};
pub use self::variant::Variant;
