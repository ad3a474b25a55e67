//! What a suite of readable tests lacks.

use std::collections::{BTreeMap, HashMap};

use bubble_core::MAX_CLICKS;
use rayon::prelude::*;

use super::unreachable::unreachable_warning;
use crate::Advance;
use crate::mistakes::{Mistake, Variant};
use crate::problem::{Problem, Test};

/// Duplicates, positions that no game reaches, answers that are too common or missing, and known
/// mistakes that no test catches. `advance` is told of each mistake that is done.
pub fn audit(problem: Problem, tests: &[Test], advance: &Advance) -> Vec<String> {
    let mut firsts = HashMap::new();
    let mut advice = Vec::from_iter(tests.iter().filter_map(|test| {
        let first = firsts.entry(test.case).or_insert(test);
        (first.name != test.name).then(|| format!("{} is a duplicate of {}", test.name, first.name))
    }));
    let unreachable =
        |test: &Test| Some(format!("{}: {}", test.name, unreachable_warning(test.case)?));
    advice.extend(tests.iter().filter_map(unreachable));
    advice.extend(dominant_answers(tests));
    if problem == Problem::Bubble {
        let missing = (-1..=MAX_CLICKS.into())
            .filter(|&answer| tests.iter().all(|test| test.truth != answer));
        advice.extend(missing.map(|answer| format!("no test has the answer {answer}")));
    }

    // Short solutions are the quickest to compare.
    let mut tests = Vec::from_iter(firsts.into_values());
    tests.sort_unstable_by_key(|test| test.truth.cast_unsigned());
    let passes =
        |variant: &Variant| !tests.iter().any(|test| variant.is_caught_by(test.case, test.truth));
    advice.par_extend(Mistake::all(problem).par_iter().with_max_len(1).filter_map(|mistake| {
        let passing = mistake.variants().position(|variant| passes(&variant));
        advance(1);
        let how = if passing? > 0 { " if it is made on a turned or mirrored board" } else { "" };
        Some(format!(
            "no test catches the mistake {} ({}){how}",
            mistake.name,
            mistake.description.english()
        ))
    }));
    advice
}

/// The answers of more than a third of the tests, rounded up, so that a tiny suite is left alone.
fn dominant_answers(tests: &[Test]) -> impl Iterator<Item = String> {
    let mut times = BTreeMap::<i64, usize>::new();
    tests.iter().for_each(|test| *times.entry(test.truth).or_default() += 1);
    let all = tests.len();
    times.into_iter().filter(move |&(_, times)| times > all.div_ceil(3)).map(move |(answer, times)| {
        format!("{times} of {all} tests have the answer {answer}, so a program that only prints it passes them")
    })
}
