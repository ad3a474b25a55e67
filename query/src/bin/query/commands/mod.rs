//! One file for each subcommand.

pub mod answer;
pub mod explain;
pub mod info;
pub mod verify;

#[cfg(feature = "judge")]
mod audit;
#[cfg(feature = "judge")]
mod check;
#[cfg(feature = "judge")]
mod contest;
#[cfg(feature = "judge")]
pub mod convention;
#[cfg(feature = "judge")]
mod generate;
#[cfg(feature = "judge")]
mod grade;
#[cfg(feature = "judge")]
mod grading;
#[cfg(feature = "judge")]
pub mod judge;
#[cfg(feature = "judge")]
mod rules;
#[cfg(feature = "judge")]
mod statement;
#[cfg(feature = "judge")]
mod try_program;
#[cfg(feature = "judge")]
mod validate;

/// Reads the PROBLEM argument of the judge's subcommands.
#[cfg(feature = "judge")]
fn problem_parser() -> impl clap::builder::TypedValueParser<Value = bubble_coach::Problem> {
    use bubble_coach::Problem;
    use clap::builder::{PossibleValuesParser, TypedValueParser};

    PossibleValuesParser::new(Problem::ALL.map(Problem::name))
        .map(|name| if name == Problem::Bubble.name() { Problem::Bubble } else { Problem::G2048 })
}
