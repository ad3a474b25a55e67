//! What `check` and `validate` share: the ways in which other judges call them.

use std::ffi::OsString;
use std::fmt::Display;
use std::path::Path;
use std::process::ExitCode;

use crate::console;

#[derive(Clone, Copy, PartialEq)]
pub enum Convention {
    Testlib,
    Kattis,
    Ejudge,
    Cms,
}

impl Convention {
    pub fn of(kattis: bool, ejudge: bool, cms: bool) -> Self {
        let flags = [(kattis, Self::Kattis), (ejudge, Self::Ejudge), (cms, Self::Cms)];
        flags.into_iter().find(|&(is_given, _)| is_given).map_or(Self::Testlib, |(_, one)| one)
    }

    /// Says that the judge is at fault.
    pub fn fail(self, message: impl Display) -> ExitCode {
        console::say(format_args!("FAIL {message}"));
        ExitCode::from(if self == Self::Ejudge { 6 } else { 3 })
    }
}

/// Clap's own exit code, 2, would blame the contestant.
pub fn wrong_usage(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let convention =
        Convention::of(false, std::env::args_os().any(|word| word == "--ejudge"), false);
    convention.fail(cause.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[derive(clap::Args)]
pub struct PolygonArgs {
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,
    /// Ignored; Polygon passes it
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,
}

/// The words without [`PolygonArgs`], which may stand anywhere among them.
pub fn without_polygon_args(mut words: &[OsString]) -> Vec<&Path> {
    let mut kept = Vec::new();
    loop {
        words = match words {
            [option, _, rest @ ..] if option == "--testset" || option == "--group" => rest,
            [word, rest @ ..] => {
                kept.push(Path::new(word));
                rest
            }
            [] => return kept,
        };
    }
}
