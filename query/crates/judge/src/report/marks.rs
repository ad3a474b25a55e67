//! `marks.csv`: the teacher's register, with the scores beside it.

use std::num::NonZero;

use bubble_text::natural_order;

use super::SheetFormat;
use crate::class::Roster;
use crate::csv;
use crate::standings::{Standing, or_empty};

/// `standings` are in the order of the class's contestants, and there is at least one. What was not
/// graded stays empty, so that nobody copies a 0.
pub fn marks(
    format: SheetFormat,
    standings: &[Standing],
    roster: Option<&Roster>,
    scale: Option<NonZero<u32>>,
) -> Vec<u8> {
    let mut titles = Vec::from_iter(
        standings[0].marks.iter().map(|mark| format!("{}_score", mark.problem.name())),
    );
    titles.push("total".into());
    titles.extend(scale.map(|_| "mark".into()));
    let results = |standing: &Standing| {
        let total = standing.final_total();
        let scores = standing.marks.iter().map(|mark| mark.points()).chain([total]);
        let mark = |scale: NonZero<u32>| {
            or_empty(total.map(|total| total.on_scale(scale.get(), standing.marks.len())))
        };
        Vec::from_iter(scores.map(|score| format.score(score)).chain(scale.map(mark)))
    };

    let (header, rows) = match roster {
        Some(roster) => (roster.header.clone(), roster.rows.clone()),
        None => {
            let rows = standings
                .iter()
                .enumerate()
                .map(|(index, one)| (vec![one.name.clone()], Some(index)));
            let mut rows = Vec::from_iter(rows);
            rows.sort_by(|(a, _), (b, _)| {
                natural_order(&a[0].to_lowercase(), &b[0].to_lowercase())
            });
            (vec!["name".into()], rows)
        }
    };
    let mut sheet = format.header(header.iter().chain(&titles));
    for (cells, student) in rows {
        let results =
            student.map_or(vec![String::new(); titles.len()], |index| results(&standings[index]));
        sheet.extend(csv::line(cells.iter().chain(&results), format.delimiter));
    }
    sheet
}
