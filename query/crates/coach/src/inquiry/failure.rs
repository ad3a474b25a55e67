//! What counts as a failure, when the coach looks for a small board that a program fails.

use crate::mistakes::{Observation, Record};
use crate::response::Response;
use crate::verdict::Verdict::{
    self, MemoryLimit, OutputLimit, PresentationError, RuntimeError, TimeLimit, WrongAnswer,
};

/// The verdicts of a run that did not end normally.
const STOPS: [Verdict; 4] = [RuntimeError, TimeLimit, MemoryLimit, OutputLimit];

/// One kind is sought for each program, so that shrinking does not slip from a crash to a hang.
#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    /// It ends normally, and its answer is wrong.
    WrongNumber,
    /// It crashes or passes a limit, with this verdict.
    Stop(Verdict),
}

/// Which number of an output is the program's answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    /// As in `Score: 24`.
    Last,
    /// As in `24 (took 3 ms)`.
    First,
    /// Nothing shows that it has one, so only a run with `WA` can be wrong.
    Unknown,
}

impl Failure {
    pub fn stop(verdict: Verdict) -> Option<Self> {
        STOPS.contains(&verdict).then_some(Self::Stop(verdict))
    }

    /// The wrong number or the verdict's code, if the run has failed in this way.
    pub fn of(self, run: &Response, seen: Observation, answer: Answer) -> Option<String> {
        match self {
            Self::Stop(verdict) => (run.verdict == verdict).then(|| verdict.to_string()),
            Self::WrongNumber if seen.is_right() => None,
            Self::WrongNumber => wrong_number(run, seen, answer),
        }
    }
}

impl Answer {
    /// As far as the `runs` on the tests show it.
    pub fn of(record: &Record, runs: &[Response]) -> Self {
        let only_the_first_is_right = |(run, seen): (&Response, &Observation)| {
            run.verdict == PresentationError
                && !seen.is_right()
                && first_word(run) == seen.truth.to_string()
        };
        if record.has_plain_answers() {
            Self::Last
        } else if runs.iter().zip(&record.observations).any(only_the_first_is_right) {
            Self::First
        } else {
            Self::Unknown
        }
    }
}

fn wrong_number(run: &Response, seen: Observation, answer: Answer) -> Option<String> {
    match (run.verdict, answer) {
        (WrongAnswer, Answer::First) => Some(first_word(run).into()),
        // The text has every digit, however many.
        (WrongAnswer, _) if seen.number?.is_alone => Some(first_word(run).into()),
        (WrongAnswer, _) | (PresentationError, Answer::Last) => {
            seen.number.map(|number| number.value.to_string())
        }
        _ => None,
    }
}

fn first_word(run: &Response) -> &str {
    run.printout.split_whitespace().next().unwrap_or_default()
}
