//! One file for each subcommand.

pub mod answer;
pub mod audit;
pub mod check;
pub mod explain;
pub mod generate;
pub mod grade;
pub mod info;
pub mod verify;
