//! The options that `contest`, `try` and `statement` share.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use bubble_coach::Problem;
use bubble_coach::suite::generate::MAX_TESTS;
use bubble_judge::class::Problems;
use bubble_judge::rules::Rules;
use bubble_locale::{LOCALES, Locale};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::grading::parse_seconds;
use crate::system;

/// What a contestant is told beforehand.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// The language of the pages and the advice
    #[arg(long, default_value = "en", ignore_case = true, value_parser = locale_parser())]
    pub locale: &'static Locale,
    /// CPU time for each test
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time_limit: Duration,
    /// Also offer the test as input.txt, NAME.in and NAME.INP, and read output.txt or NAME.out
    #[arg(long)]
    file_io: bool,
    /// Another name for a problem in file names, as in bubble=A
    #[arg(long = "name", value_name = "PROBLEM=NAME", value_parser = parse_alias)]
    aliases: Vec<(Problem, String)>,
}

/// Which tests are run, and how many at once.
#[derive(clap::Args)]
pub struct TestArgs {
    /// Take the tests from DIR/bubble and DIR/2048
    #[arg(long, value_name = "DIR", conflicts_with_all = ["count", "seed"])]
    pub tests: Option<PathBuf>,
    /// Tests to generate for each problem [default: 30]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_TESTS))]
    count: Option<u64>,
    /// The seed of the tests [default: a fresh one, or that of an earlier run into the same DIR]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Programs to compile or run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
}

fn locale_parser() -> impl TypedValueParser<Value = &'static Locale> {
    PossibleValuesParser::new(LOCALES.iter().map(|locale| locale.code)).map(|code| {
        LOCALES.iter().find(|locale| locale.code.eq_ignore_ascii_case(&code)).unwrap_or(&LOCALES[0])
    })
}

fn parse_alias(text: &str) -> Result<(Problem, String), &'static str> {
    let (problem, name) =
        text.split_once('=').filter(|(_, name)| !name.is_empty()).unwrap_or_default();
    let problem = Problem::ALL.into_iter().find(|one| one.name().eq_ignore_ascii_case(problem));
    Ok((problem.ok_or("give bubble=NAME or 2048=NAME")?, name.into()))
}

impl RuleArgs {
    pub fn problems(&self, only: Option<Problem>) -> Problems {
        Problems { only, aliases: self.aliases.clone() }
    }

    /// `memory` is in bytes.
    pub fn rules(&self, memory: u64) -> Rules {
        Rules {
            cpu_time: self.time_limit,
            megabytes: memory >> 20,
            file_io: self.file_io,
            cpu_time_of_languages: Default::default(),
            lenient: false,
        }
    }
}

impl TestArgs {
    pub fn count(&self) -> Option<usize> {
        self.count.map(|count| count as usize)
    }

    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(system::cores, |jobs| jobs.get().into())
    }
}
