//! The options that `contest`, `try` and `statement` share.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bubble_coach::{MAX_TESTS, Problem};
use bubble_judge::class::Problems;
use bubble_judge::rules::Rules;
use bubble_languages::Languages;
use bubble_locale::{LOCALES, Locale};
use bubble_text::shown;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::grading::parse_seconds;
use crate::system;

const DEFAULT_TIME: Duration = Duration::from_secs(2);

// What a contestant is told beforehand. Clap would take a doc comment for the subcommand's own.
#[derive(clap::Args)]
pub struct RuleArgs {
    /// The language of the pages and the advice
    #[arg(long, default_value = "en", ignore_case = true, value_parser = locale_parser())]
    pub locale: &'static Locale,
    /// CPU time for each test, or for those of one language, as in py=10; it can be repeated [default: 2]
    #[arg(long = "time-limit", value_name = "[LANGUAGE=]SECONDS", value_parser = parse_time_limit)]
    time_limits: Vec<(Option<String>, Duration)>,
    /// Pass a run whose last number is right, whatever it printed before and however it ended
    #[arg(long)]
    lenient: bool,
    /// Also offer the test as input.txt, NAME.in and NAME.INP, and read output.txt or NAME.out
    #[arg(long)]
    file_io: bool,
    /// Another name for a problem in file names, as in bubble=A
    #[arg(long = "name", value_name = "PROBLEM=NAME", value_parser = parse_alias)]
    aliases: Vec<(Problem, String)>,
}

// Which tests are run, and how many at once.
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

fn parse_time_limit(text: &str) -> Result<(Option<String>, Duration), &'static str> {
    let (language, seconds) =
        text.split_once('=').map_or((None, text), |(name, seconds)| (Some(name), seconds));
    Ok((language.map(|name| name.trim_start_matches('.').into()), parse_seconds(seconds)?))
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
    pub fn rules(&self, memory: u64, languages: &Languages) -> Result<Rules> {
        let mut rules = Rules {
            cpu_time: DEFAULT_TIME,
            cpu_time_of_languages: BTreeMap::new(),
            megabytes: memory >> 20,
            file_io: self.file_io,
            lenient: self.lenient,
        };
        for (name, time) in &self.time_limits {
            let Some(name) = name else {
                rules.cpu_time = *time;
                continue;
            };
            let language = languages.named(name).with_context(|| {
                format!(
                    "--time-limit: \"{}\" is none of {}, nor the extension of one",
                    shown(name),
                    languages.titles()
                )
            })?;
            rules.cpu_time_of_languages.insert(language.title().into(), *time);
        }
        Ok(rules)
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
