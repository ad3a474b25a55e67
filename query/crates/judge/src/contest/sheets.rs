//! `standings.csv` and `runs.csv`.

use super::Entry;
use super::standings::Standing;
use crate::problem::Test;
use crate::program::{Attempt, Run};
use crate::sheet::line;

const STANDINGS: [&str; 9] = [
    "place",
    "contestant",
    "total",
    "bubble_score",
    "bubble_verdict",
    "bubble_diagnosis",
    "2048_score",
    "2048_verdict",
    "2048_diagnosis",
];
const RUNS: [&str; 9] = [
    "contestant",
    "problem",
    "test",
    "verdict",
    "expected",
    "actual",
    "cpu_seconds",
    "memory_mb",
    "reason",
];

/// Without a byte-order mark, Excel garbles the names.
fn header(columns: &[&str], delimiter: u8) -> Vec<u8> {
    ["\u{FEFF}".as_bytes(), &line(columns, delimiter)].concat()
}

pub fn standings(standings: &[Standing], delimiter: u8) -> Vec<u8> {
    let row = |standing: &Standing| {
        let mut cells =
            vec![standing.place.to_string(), standing.name.clone(), standing.total().to_string()];
        for outcome in &standing.outcomes {
            cells.extend([
                outcome.score.to_string(),
                outcome.verdict.to_string(),
                outcome.diagnosis(),
            ]);
        }
        line(&Vec::from_iter(cells.iter().map(String::as_str)), delimiter)
    };
    header(&STANDINGS, delimiter).into_iter().chain(standings.iter().flat_map(row)).collect()
}

pub fn runs_header(delimiter: u8) -> Vec<u8> {
    header(&RUNS, delimiter)
}

/// A row for each run of one problem's entries, of which the first counts. A source that did not
/// compile has one row.
pub fn runs(contestant: &str, entries: &[Entry], tests: &[Test], delimiter: u8) -> Vec<u8> {
    let mut rows = Vec::new();
    for (rank, Entry { source, attempt, .. }) in entries.iter().enumerate() {
        let file = match rank {
            _ if entries.len() == 1 => String::new(),
            0 => format!("{}: ", source.name),
            _ => format!("{} (not counted): ", source.name),
        };
        let mut add = |test: Option<&Test>, run: &Run| {
            let measured = |text: String| test.map(|_| text).unwrap_or_default();
            let cells = [
                contestant,
                source.problem.name(),
                test.map_or("", |test| &test.name),
                &run.verdict.to_string(),
                &test.map_or(String::new(), |test| test.truth.to_string()),
                &run.output,
                &measured(seconds(run)),
                &measured(megabytes(run)),
                &format!("{file}{}", run.reason),
            ];
            rows.extend(line(&cells, delimiter));
        };
        match attempt {
            Attempt::Ran(runs) => {
                tests.iter().zip(runs).for_each(|(test, run)| add(Some(test), run))
            }
            Attempt::Failed(failure) => add(None, failure),
        }
    }
    rows
}

pub fn seconds(run: &Run) -> String {
    format!("{:.3}", run.cpu.as_secs_f64())
}

pub fn megabytes(run: &Run) -> String {
    format!("{:.1}", run.memory as f64 / f64::from(1 << 20))
}
