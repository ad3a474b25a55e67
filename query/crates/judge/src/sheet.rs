//! The results sheet, as CSV.

use std::path::Path;

use anyhow::Result;

use crate::reply::Verdict;
use crate::runner::Run;
use crate::suite::Test;
use bubble_input::shown;

pub fn header() -> Result<Vec<u8>> {
    line([
        "submission",
        "verdict",
        "passed",
        "total",
        "first_failed_test",
        "expected",
        "actual",
        "slowest_seconds",
        "reason",
    ])
}

/// One submission's runs, one for each test.
pub struct Row<'a> {
    pub submission: &'a Path,
    pub tests: &'a [Test],
    pub runs: &'a [Run],
}

impl Row<'_> {
    pub fn verdict(&self) -> Verdict {
        self.first_failure().map_or(Verdict::Accepted, |(_, run)| run.verdict)
    }

    pub fn passed(&self) -> usize {
        self.runs.iter().filter(|run| run.verdict == Verdict::Accepted).count()
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let failure = self.first_failure();
        let slowest = self.runs.iter().map(|run| run.time).max().unwrap_or_default();
        line([
            &shown(self.submission),
            &self.verdict().to_string(),
            &self.passed().to_string(),
            &self.tests.len().to_string(),
            failure.map_or("", |(test, _)| &test.name),
            &failure.map_or(String::new(), |(test, _)| test.truth.to_string()),
            failure.map_or("", |(_, run)| &run.output),
            &format!("{:.3}", slowest.as_secs_f64()),
            failure.map_or("", |(_, run)| &run.reason),
        ])
    }

    fn first_failure(&self) -> Option<(&Test, &Run)> {
        self.tests.iter().zip(self.runs).find(|(_, run)| run.verdict != Verdict::Accepted)
    }
}

fn line(cells: [&str; 9]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells.map(defuse))?;
    Ok(writer.into_inner()?)
}

/// Puts an apostrophe before whatever a spreadsheet would take for a formula. Where semicolons
/// separate columns, one inside a cell starts a new cell, so the same goes for what follows it.
fn defuse(cell: &str) -> String {
    let is_plain_integer = cell.parse::<i64>().is_ok_and(|number| number.to_string() == cell);
    let defuse_part = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{part}", if is_formula && !is_plain_integer { "'" } else { "" })
    };
    cell.split(';').map(defuse_part).collect::<Vec<_>>().join(";")
}
