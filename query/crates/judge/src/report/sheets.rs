//! `standings.csv`, `runs.csv` and `counterexamples.csv`.

use std::fmt::Display;
use std::iter::zip;

use bubble_coach::{Problem, Test};

use crate::csv;
use crate::grading::Work;
use crate::run::Runs;
use crate::standings::{Score, Standing, or_empty};
use crate::verdict::Run;

const STANDINGS: &str = "place,contestant,total,bubble_score,bubble_verdict,bubble_diagnosis,\
    2048_score,2048_verdict,2048_diagnosis";
const RUNS: &str = "contestant,problem,test,verdict,expected,actual,cpu_seconds,memory_mb,reason";
const COUNTEREXAMPLES: &str = "contestant,problem,board,expected,actual";

#[derive(Clone, Copy)]
pub struct SheetFormat {
    pub delimiter: u8,
    /// Whether to write `12,5`, for spreadsheets that take `12.5` for a date.
    pub decimal_comma: bool,
}

impl SheetFormat {
    pub(crate) fn standings(self, standings: &[Standing]) -> Vec<u8> {
        let mut sheet = self.header(STANDINGS.split(','));
        for standing @ Standing { place, name, marks, .. } in standings {
            let cells =
                Problem::ALL.map(|problem| match marks.iter().find(|one| one.problem == problem) {
                    Some(one) => {
                        [self.score(one.points()), one.verdict.to_string(), one.diagnosis.clone()]
                    }
                    None => Default::default(),
                });
            let start = [or_empty(*place), name.clone(), self.score(standing.final_total())];
            sheet.extend(csv::line(start.iter().chain(cells.as_flattened()), self.delimiter));
        }
        sheet
    }

    pub(crate) fn counterexamples(self, standings: &[Standing]) -> Vec<u8> {
        let mut sheet = self.header(COUNTEREXAMPLES.split(','));
        for Standing { name, marks, .. } in standings {
            for (case, expected, actual) in marks.iter().flat_map(|one| &one.counterexample) {
                let board = case.to_string().trim_end().replace('\n', " ");
                let cells = [name, case.problem().name(), &board, &expected.to_string(), actual];
                sheet.extend(csv::line(cells, self.delimiter));
            }
        }
        sheet
    }

    pub(crate) fn runs_header(self) -> Vec<u8> {
        self.header(RUNS.split(','))
    }

    /// A row for each run. A program that did not compile has one row.
    pub(crate) fn runs(self, contestant: &str, work: &Work) -> Vec<u8> {
        let mut rows = Vec::new();
        for (rank, attempt) in work.attempts.iter().enumerate() {
            let name = &attempt.submission.main().name;
            let label = match rank {
                _ if work.attempts.len() == 1 => String::new(),
                0 => format!("{name}: "),
                _ => format!("{name} (not counted): "),
            };
            let mut add = |test: Option<&Test>, run: &Run| {
                let of_a_test = |cell: String| test.map(|_| self.decimal(cell)).unwrap_or_default();
                let cells = [
                    contestant,
                    work.problem.name(),
                    test.map_or("", |test| &test.name),
                    &run.verdict.to_string(),
                    &test.map_or(String::new(), |test| test.truth.to_string()),
                    &run.output,
                    &of_a_test(seconds(run)),
                    &of_a_test(megabytes(run)),
                    &format!("{label}{}", run.reason.english()),
                ];
                rows.extend(csv::line(cells, self.delimiter));
            };
            match &attempt.runs {
                Runs::Ran(runs) => {
                    zip(work.tests, runs).for_each(|(test, run)| add(Some(test), run))
                }
                Runs::Failed(failure) => add(None, failure),
            }
        }
        rows
    }

    /// Without a byte-order mark, Excel garbles the names.
    pub(super) fn header(self, titles: impl IntoIterator<Item: Display>) -> Vec<u8> {
        ["\u{FEFF}".as_bytes(), &csv::line(titles, self.delimiter)].concat()
    }

    pub(super) fn score(self, score: Option<Score>) -> String {
        self.decimal(or_empty(score))
    }

    fn decimal(self, number: impl ToString) -> String {
        number.to_string().replace('.', if self.decimal_comma { "," } else { "." })
    }
}

pub fn seconds(run: &Run) -> String {
    format!("{:.3}", run.cpu.as_secs_f64())
}

pub fn megabytes(run: &Run) -> String {
    format!("{:.1}", run.memory as f64 / f64::from(1 << 20))
}
