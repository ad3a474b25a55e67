//! Scores and places.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use bubble_coach::{Case, Problem, Verdict};
use bubble_languages::Submission;
use bubble_locale::{Sentence, sentence};

use crate::class::{Class, MAX_LISTED, MAX_OWNERLESS_LISTED, Unused};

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

    /// A total over so many problems as a whole number from 0 to `top`. A half is rounded up.
    pub fn on_scale(self, top: u32, problems: usize) -> u64 {
        let whole = u128::from(self.whole) * problems as u128;
        ((2 * u128::from(top) * u128::from(self.passed) + whole) / (2 * whole)) as u64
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
pub struct Mark {
    pub problem: Problem,
    pub score: Score,
    pub verdict: Verdict,
    /// The names of the mistakes that fit, with spaces between them.
    pub diagnosis: String,
    /// The smallest board that the counted program fails, its answer, and the number that it printed.
    pub counterexample: Option<(Case, i64, String)>,
}

impl Mark {
    /// The score, unless the program was not graded.
    pub fn points(&self) -> Option<Score> {
        (self.verdict != Verdict::NotGraded).then_some(self.score)
    }
}

pub struct Standing {
    /// From 1, once all are ranked, for those who have a [final total](Self::final_total).
    pub place: Option<usize>,
    pub name: String,
    /// The file of the contestant's page.
    pub page: String,
    /// One for each problem of the contest.
    pub marks: Vec<Mark>,
    /// What the teacher should know.
    pub remarks: Vec<Sentence>,
    /// Their files that no graded program uses.
    pub unused: Vec<Unused>,
    /// The `fingerprint` of each program that was graded.
    pub fingerprints: Vec<(Problem, u64)>,
}

impl Standing {
    pub fn total(&self) -> Score {
        self.marks.iter().map(|mark| mark.score).fold(Score::new(0, 1), Score::plus)
    }

    /// There is none while one of their programs is not graded.
    pub fn final_total(&self) -> Option<Score> {
        self.marks.iter().all(|mark| mark.points().is_some()).then(|| self.total())
    }
}

/// A number, or nothing at all.
pub fn or_empty(number: Option<impl ToString>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

/// The files that were not graded, as far as a list has room for them, and how many more there are.
pub fn listed_unused<'a>(class: &'a Class, standings: &'a [Standing]) -> (Vec<&'a Unused>, usize) {
    let owned = standings.iter().map(|one| (&one.unused, MAX_LISTED));
    let lists = [(&class.unused, MAX_OWNERLESS_LISTED)].into_iter().chain(owned);
    let listed = lists.clone().flat_map(|(files, limit)| files.iter().take(limit)).collect();
    (listed, lists.map(|(files, limit)| files.len().saturating_sub(limit)).sum())
}

/// Sorts the best first. Equal totals share a place, and keep their order.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by_key(|standing| std::cmp::Reverse(standing.final_total()));
    let mut place = 1;
    for equals in standings.chunk_by_mut(|a, b| a.final_total() == b.final_total()) {
        equals
            .iter_mut()
            .for_each(|standing| standing.place = standing.final_total().map(|_| place));
        place += equals.len();
    }
}

/// The same for programs whose sources differ only in white space and in their files' names.
/// An empty program has none.
pub fn fingerprint(submission: &Submission) -> Option<u64> {
    let mut texts = Vec::from_iter(submission.sources.iter().map(|source| source.bytes.clone()));
    texts.iter_mut().for_each(|text| text.retain(|byte| !byte.is_ascii_whitespace()));
    texts.retain(|text| !text.is_empty());
    texts.sort();
    (!texts.is_empty()).then(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(texts))
}

/// A remark on each group of contestants who handed in the same program. It is for the teacher alone.
pub fn same_sources(standings: &[Standing]) -> Vec<Sentence> {
    let mut owners = BTreeMap::<_, Vec<&str>>::new();
    for standing in standings {
        for &(problem, fingerprint) in &standing.fingerprints {
            owners.entry((problem.name(), fingerprint)).or_default().push(&standing.name);
        }
    }
    let mut groups = BTreeSet::new();
    for ((problem, _), mut names) in owners {
        names.dedup();
        groups.extend((names.len() > 1).then(|| (problem, names.join(", "))));
    }
    let remark = |(problem, names)| {
        sentence!(
            "These contestants' sources for {problem} are the same but for white space: {names}.",
            problem = problem,
            names = names
        )
    };
    groups.into_iter().map(remark).collect()
}
