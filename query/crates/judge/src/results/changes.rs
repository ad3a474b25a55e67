//! What differs from the grading whose results are about to be replaced.

use std::collections::BTreeMap;

use bubble_coach::Problem;
use bubble_locale::{Sentence, sentence};

use super::state::{Graded, State};

/// Both lists are empty after a first grading.
#[derive(Default)]
pub struct Changes {
    /// The limits that differ, and where the teacher's copies are.
    pub warnings: Vec<Sentence>,
    pub marks: Vec<Sentence>,
}

impl Changes {
    pub(super) fn between(before: &State, now: &State) -> Self {
        let rules = now.rules.as_ref().zip(before.rules.as_ref());
        Self {
            warnings: rules.map(|(now, before)| now.changes_since(before)).unwrap_or_default(),
            marks: changed_marks(&before.contestants, &now.contestants),
        }
    }
}

/// A contestant is known by their page, which stays when a namesake makes `Red` into `Red (12)`.
fn changed_marks(before: &[Graded], now: &[Graded]) -> Vec<Sentence> {
    if before.is_empty() {
        return Vec::new();
    } else if before.iter().all(|one| one.marks.is_none()) {
        return vec![sentence!("The earlier scores cannot be read, so no changes are listed.")];
    }
    let before = before.iter().filter(|one| one.marks.is_some());
    let mut before = BTreeMap::from_iter(before.map(|one| (&one.page, one)));
    let mut changes = Vec::new();
    for now @ Graded { name, page, .. } in now {
        let Some(earlier) = before.remove(page) else {
            changes.push(sentence!("{name} was not in the standings last time.", name = name));
            continue;
        };
        for problem in Problem::ALL.map(Problem::name) {
            let [before, now] = [earlier, now].map(|one| one.marks.as_ref()?.get(problem));
            if before.map(|(score, _)| score) != now.map(|(score, _)| score) {
                let [before, now] = [before, now].map(|mark| {
                    mark.map_or("-".into(), |(score, verdict)| format!("{score} {verdict}"))
                });
                changes.push(sentence!(
                    "{name}, {problem}: the score was {before}, and is now {now}.",
                    name = name,
                    problem = problem,
                    before = before.trim(),
                    now = now.trim()
                ));
            }
        }
    }
    let gone = |one: &Graded| sentence!("{name} is no longer in the standings.", name = one.name);
    changes.extend(before.into_values().map(gone));
    if changes.is_empty() {
        changes.push(sentence!("No score has changed."));
    }
    changes
}
