//! `standings.csv` and `runs.csv`.

use super::csv;
use super::standings::Standing;
use super::work::Work;
use crate::problem::{Problem, Test};
use crate::run::Attempt;
use crate::verdict::Run;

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
const COUNTEREXAMPLES: [&str; 5] = ["contestant", "problem", "board", "expected", "actual"];

#[derive(Clone, Copy)]
pub struct SheetFormat {
    pub delimiter: u8,
    /// Whether to write `12,5`, for spreadsheets that take `12.5` for a date.
    pub decimal_comma: bool,
}

impl SheetFormat {
    pub(crate) fn standings(self, standings: &[Standing]) -> Vec<u8> {
        let mut sheet = self.header(&STANDINGS);
        for standing in standings {
            let mut cells = vec![
                standing.place.to_string(),
                standing.name.clone(),
                self.decimal(standing.total()),
            ];
            for problem in Problem::ALL {
                cells.extend(match standing.outcomes.iter().find(|one| one.problem == problem) {
                    Some(one) => {
                        [self.decimal(one.score), one.verdict.to_string(), one.diagnosis.clone()]
                    }
                    None => Default::default(),
                });
            }
            sheet.extend(csv::line(
                &Vec::from_iter(cells.iter().map(String::as_str)),
                self.delimiter,
            ));
        }
        sheet
    }

    pub(crate) fn counterexamples(self, standings: &[Standing]) -> Vec<u8> {
        let mut sheet = self.header(&COUNTEREXAMPLES);
        for standing in standings {
            for outcome in &standing.outcomes {
                let Some((case, expected, actual)) = &outcome.counterexample else { continue };
                let board = Vec::from_iter(case.to_string().split_whitespace()).join(" ");
                let cells =
                    [&standing.name, outcome.problem.name(), &board, &expected.to_string(), actual];
                sheet.extend(csv::line(&cells, self.delimiter));
            }
        }
        sheet
    }

    pub(crate) fn runs_header(self) -> Vec<u8> {
        self.header(&RUNS)
    }

    /// A row for each run. A program that did not compile has one row.
    pub(crate) fn runs(self, contestant: &str, work: &Work) -> Vec<u8> {
        let mut rows = Vec::new();
        for (rank, entry) in work.entries.iter().enumerate() {
            let name = &entry.submission.main().name;
            let label = match rank {
                _ if work.entries.len() == 1 => String::new(),
                0 => format!("{name}: "),
                _ => format!("{name} (not counted): "),
            };
            let row =
                |test, run| self.run_row([contestant, work.problem.name()], test, run, &label);
            match &entry.attempt {
                Attempt::Ran(runs) => rows.extend(
                    work.tests.iter().zip(runs).flat_map(|(test, run)| row(Some(test), run)),
                ),
                Attempt::Failed(failure) => rows.extend(row(None, failure)),
            }
        }
        rows
    }

    /// `label` names the program, where there are several.
    fn run_row(
        self,
        [contestant, problem]: [&str; 2],
        test: Option<&Test>,
        run: &Run,
        label: &str,
    ) -> Vec<u8> {
        let measured = |figure: String| test.map(|_| self.decimal(figure)).unwrap_or_default();
        let cells = [
            contestant,
            problem,
            test.map_or("", |test| &test.name),
            &run.verdict.to_string(),
            &test.map_or(String::new(), |test| test.truth.to_string()),
            &run.output,
            &measured(seconds(run)),
            &measured(megabytes(run)),
            &format!("{label}{}", run.reason),
        ];
        csv::line(&cells, self.delimiter)
    }

    /// Without a byte-order mark, Excel garbles the names.
    fn header(self, columns: &[&str]) -> Vec<u8> {
        ["\u{FEFF}".as_bytes(), &csv::line(columns, self.delimiter)].concat()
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
