//! What differs from the grading whose results are about to be replaced.

use std::collections::BTreeMap;
use std::fs;

use bubble_coach::Problem;
use bubble_languages::Decoder;
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use super::Results;
use super::page_names::earlier_name;
use crate::csv::defuse;
use crate::layout::{INDEX, STANDINGS};
use crate::rules::Rules;
use crate::standings::Standing;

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
    pub(crate) fn find(results: &Results, standings: &[Standing], rules: &Rules) -> Self {
        let Ok(sheet) = fs::read(results.path(STANDINGS)) else { return Self::default() };
        let index = fs::read_to_string(results.path(INDEX)).unwrap_or_default();
        let warnings = Rules::read(&index).map(|before| rules.changes_since(&before));
        let unreadable = sentence!("The earlier marks cannot be read, so no changes are listed.");
        Self {
            warnings: warnings.unwrap_or_default(),
            marks: changed_marks(&Decoder::default().decode(&sheet), standings, results)
                .unwrap_or(vec![unreadable]),
        }
    }
}

fn changed_marks(sheet: &str, standings: &[Standing], results: &Results) -> Option<Vec<Sentence>> {
    let delimiter = sheet.trim_start_matches('"').strip_prefix("place")?.trim_start_matches('"');
    let delimiter = delimiter.bytes().next()?;
    let mut before = read(sheet.as_bytes(), delimiter)?;
    let mut changes = Vec::new();
    for Standing { name, page, marks, .. } in standings {
        let earlier_name = earlier_name(page, results).unwrap_or(name.clone());
        // In the sheet, `=Red` has an apostrophe in front.
        let Some(earlier) = before.remove(&defuse(&earlier_name, delimiter)) else {
            changes.push(sentence!("{name} was not in the standings last time.", name = name));
            continue;
        };
        for (problem, (score, verdict)) in Problem::ALL.into_iter().zip(earlier) {
            let now = marks.iter().find(|mark| mark.problem == problem);
            if score != now.map(|now| now.score.to_string()).unwrap_or_default() {
                changes.push(sentence!(
                    "{name}, {problem}: the mark was {before}, and is now {now}.",
                    name = name,
                    problem = problem.name(),
                    before =
                        if score.is_empty() { "-".into() } else { format!("{score} {verdict}") },
                    now = now.map_or("-".into(), |now| format!("{} {}", now.score, now.verdict))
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
            Some(shown(row.get(column).unwrap_or_default()))
        };
        let [bubble, g2048] = Problem::ALL.map(|problem| {
            let score = cell(&format!("{}_score", problem.name()))?.replace(',', ".");
            Some((score, cell(&format!("{}_verdict", problem.name()))?))
        });
        marks.insert(cell("contestant")?, [bubble?, g2048?]);
    }
    Some(marks)
}
