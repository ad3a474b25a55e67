//! `marks.csv`: the teacher's register, with the scores beside it.

use std::num::NonZero;

use bubble_coach::Problem;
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
    let mut titles =
        Vec::from_iter(standings[0].marks.iter().map(|mark| score_title(mark.problem)));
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
    let stale = stale_columns(&header, &titles);
    let kept = Vec::from_iter((0..header.len()).filter(|at| !stale.contains(at)));
    let own_title = |&at: &usize| {
        let is_taken = titles.iter().any(|title| title.eq_ignore_ascii_case(header[at].trim()));
        if is_taken { format!("{} (roster)", header[at]) } else { header[at].clone() }
    };
    let mut sheet = format.header(kept.iter().map(own_title).chain(titles.clone()));
    for (cells, student) in rows {
        let results =
            student.map_or(vec![String::new(); titles.len()], |index| results(&standings[index]));
        sheet
            .extend(csv::line(kept.iter().map(|&at| &cells[at]).chain(&results), format.delimiter));
    }
    sheet
}

fn score_title(problem: Problem) -> String {
    format!("{}_score", problem.name())
}

/// If the roster is an earlier `marks.csv`: its total, its mark, and the scores that are written anew.
fn stale_columns(header: &[String], titles: &[String]) -> Vec<usize> {
    let is_a_score = |at: &usize| Problem::ALL.map(score_title).contains(&header[*at]);
    let mut stale = Vec::new();
    for total in (1..header.len()).filter(|&at| header[at] == "total" && is_a_score(&(at - 1))) {
        let scores = (0..total).rev().take_while(is_a_score);
        stale.extend(scores.filter(|&at| titles.contains(&header[at])));
        stale.push(total);
        stale.extend(header.get(total + 1).filter(|title| *title == "mark").map(|_| total + 1));
    }
    stale
}
