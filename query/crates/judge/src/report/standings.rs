//! Scores and places.

use std::fmt;

use crate::problem::Problem;
use crate::verdict::Verdict;

/// An exact share, which displays as a percentage. Those that are compared have the same `whole`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    passed: u64,
    whole: u64,
}

impl Score {
    pub fn new(passed: usize, tests: usize) -> Self {
        Self { passed: passed as u64, whole: tests as u64 }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            passed: self.passed * other.whole + other.passed * self.whole,
            whole: self.whole * other.whole,
        }
    }
}

impl fmt::Display for Score {
    /// To two decimals at most.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (10_000 * self.passed + self.whole / 2) / self.whole;
        let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

/// How a contestant did on one problem.
pub struct Outcome {
    pub problem: Problem,
    pub score: Score,
    pub verdict: Verdict,
    /// The names of the mistakes that fit, with spaces between them.
    pub diagnosis: String,
}

pub struct Standing {
    /// From 1, once all are ranked.
    pub place: usize,
    pub name: String,
    /// The file of the contestant's page.
    pub page: String,
    /// One for each problem of the contest.
    pub outcomes: Vec<Outcome>,
    /// What the teacher should know.
    pub remarks: Vec<String>,
}

impl Standing {
    pub fn total(&self) -> Score {
        self.outcomes.iter().map(|outcome| outcome.score).fold(Score::new(0, 1), Score::plus)
    }
}

/// Sorts the best first. Equal totals share a place, and keep their order.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by_key(|standing| std::cmp::Reverse(standing.total()));
    let mut place = 1;
    for equals in standings.chunk_by_mut(|a, b| a.total() == b.total()) {
        equals.iter_mut().for_each(|standing| standing.place = place);
        place += equals.len();
    }
}
