//! What `gen`, `audit`, `check` and `grade` are made of.

pub mod bubble_suite;
pub mod case;
mod folder;
pub mod g2048_suite;
mod game;
pub mod launcher;
pub mod mistakes;
pub mod reply;
pub mod runner;
pub mod sheet;
pub mod suite;
