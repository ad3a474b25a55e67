//! What differs from the grading whose results are about to be replaced.

use std::collections::BTreeMap;
use std::fs;

use super::layout::{INDEX, STANDINGS};
use super::{Limits, Results};
use crate::locale::Sentence;
use crate::problem::Problem;
use crate::report::{SheetFormat, Standing};
use crate::{sentence, text};

/// Both lists are empty after a first grading.
#[derive(Default)]
pub struct Changes {
    /// The limits that differ.
    pub warnings: Vec<Sentence>,
    pub marks: Vec<Sentence>,
}

/// Each contestant's score and verdict for each of [`Problem::ALL`].
type Marks = BTreeMap<String, [(String, String); 2]>;

impl Changes {
    pub(crate) fn find(results: &Results, standings: &[Standing], limits: Limits) -> Self {
        let Ok(sheet) = fs::read(results.path(STANDINGS)) else { return Self::default() };
        let index = fs::read_to_string(results.path(INDEX)).unwrap_or_default();
        let warnings = Limits::read(&index).map(|before| limits.changes_since(before));
        let unreadable = sentence!("The earlier marks cannot be read, so no changes are listed.");
        Self {
            warnings: warnings.unwrap_or_default(),
            marks: changed_marks(&text::Decoder::default().decode(&sheet), standings)
                .unwrap_or(vec![unreadable]),
        }
    }
}

fn changed_marks(sheet: &str, standings: &[Standing]) -> Option<Vec<Sentence>> {
    let delimiter = sheet.trim_start_matches('"').strip_prefix("place")?.trim_start_matches('"');
    let delimiter = delimiter.bytes().next()?;
    let mut before = read(sheet.as_bytes(), delimiter)?;
    // Written in the same way, a name such as `=Red` gets the same apostrophe.
    let format = SheetFormat { delimiter, decimal_comma: false };
    let mut changes = Vec::new();
    for (name, marks) in read(&format.standings(standings), delimiter)? {
        let Some(earlier) = before.remove(&name) else {
            changes.push(sentence!("{name} was not in the standings last time.", name = name));
            continue;
        };
        let shown = |(score, verdict): &(String, String)| match score.is_empty() {
            true => "-".to_owned(),
            false => format!("{score} {verdict}"),
        };
        for ((problem, old), new) in Problem::ALL.iter().zip(&earlier).zip(&marks) {
            if old.0 != new.0 {
                changes.push(sentence!(
                    "{name}, {problem}: the mark was {before}, and is now {now}.",
                    name = name,
                    problem = problem.name(),
                    before = shown(old),
                    now = shown(new)
                ));
            }
        }
    }
    let gone = |name| sentence!("{name} is no longer in the standings.", name = name);
    changes.extend(before.into_keys().map(gone));
    if changes.is_empty() {
        changes.push(sentence!("No mark has changed."));
    }
    Some(changes)
}

/// It goes by the columns' titles, since a teacher may have saved the sheet with more of them.
fn read(sheet: &[u8], delimiter: u8) -> Option<Marks> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(sheet);
    let titles = reader.headers().ok()?.clone();
    let mut marks = Marks::new();
    for row in reader.records() {
        let row = row.ok()?;
        let cell = |title: &str| {
            let column = titles.iter().position(|one| one == title)?;
            Some(text::name(row.get(column).unwrap_or_default()))
        };
        let [bubble, g2048] = Problem::ALL.map(|problem| {
            let score = cell(&format!("{}_score", problem.name()))?.replace(',', ".");
            Some((score, cell(&format!("{}_verdict", problem.name()))?))
        });
        marks.insert(cell("contestant")?, [bubble?, g2048?]);
    }
    Some(marks)
}
