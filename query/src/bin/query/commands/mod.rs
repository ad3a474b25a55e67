//! One file for each subcommand.

pub mod answer;
pub mod audit;
pub mod check;
pub mod contest;
pub mod convention;
pub mod explain;
pub mod generate;
pub mod grade;
mod grading;
pub mod info;
pub mod validate;
pub mod verify;

use bubble_judge::problem::Problem;
use clap::builder::{PossibleValuesParser, TypedValueParser};

fn problem_parser() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name))
        .map(|name| if name == Problem::Bubble.name() { Problem::Bubble } else { Problem::G2048 })
}
