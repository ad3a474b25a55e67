//! Known mistakes: wrong solvers to pick tests by, and to recognise submissions by.
//!
//! The `catalogue` names them. A `variant` is one way to make one, as a Bubble `solver` or a 2048
//! `scorer`. The `diagnoser` looks for the variants that print what a submission printed.

mod answers;
mod catalogue;
mod clicks;
mod diagnoser;
mod diagnosis;
mod number;
mod parting;
mod physics;
mod scorer;
mod solver;
#[cfg(test)]
mod tests;
mod too_few;
mod variant;
mod words;

pub use self::catalogue::Mistake;
pub use self::diagnoser::Diagnoser;
pub use self::diagnosis::Diagnosis;
pub use self::number::LastNumber;
pub use self::parting::{Parting, Picture};
pub use self::too_few::TooFew;
pub use self::variant::Variant;
