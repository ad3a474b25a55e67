//! Programs as students write them, to try the coach and the generated tests on. They are
//! model-written, and share no code with the wrong solvers.

pub mod cascades;
mod class;
mod diagnoses;
mod scores;
pub mod searches;
