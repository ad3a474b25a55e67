//! Recognises a known mistake by a submission's outputs.

use std::sync::OnceLock;

use super::Variant;
use crate::problem::Problem;
use crate::problem::Test;

#[derive(Clone, Copy, PartialEq)]
pub struct Diagnosis {
    pub name: &'static str,
    /// It completes "This program …".
    pub description: &'static str,
}

const CONSTANT: Diagnosis =
    Diagnosis { name: "constant", description: "prints the same on every test" };

pub struct Diagnoser<'a> {
    tests: &'a [Test],
    /// The places of the tests, the quickest to solve first.
    order: Vec<usize>,
    /// Each wrong solver's output on each test, once it was needed.
    outputs: Vec<(Variant, Vec<OnceLock<Option<i64>>>)>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(problem: Problem, tests: &'a [Test]) -> Self {
        let mut order = Vec::from_iter(0..tests.len());
        order.sort_unstable_by_key(|&index| tests[index].truth.cast_unsigned());
        let unknown = |variant| (variant, vec![OnceLock::new(); tests.len()]);
        Self { tests, order, outputs: Variant::all(problem).into_iter().map(unknown).collect() }
    }

    /// Each mistake whose solver prints these integers too, in some orientation. A submission that
    /// is right, or that fails to print an integer on some test, has none.
    pub fn diagnose(&self, printed: &[Option<i64>]) -> Vec<Diagnosis> {
        let is_right =
            printed.iter().zip(self.tests).all(|(&number, test)| number == Some(test.truth));
        if is_right || printed.len() != self.tests.len() || printed.contains(&None) {
            return Vec::new();
        }
        let is_constant = printed.len() > 1 && printed.iter().all(|&number| number == printed[0]);
        let fitting = self.outputs.iter().filter(|(variant, outputs)| {
            let output = |index: usize| {
                *outputs[index].get_or_init(|| variant.output(self.tests[index].case))
            };
            self.order.iter().all(|&index| output(index) == printed[index])
        });
        let mistakes = fitting.map(|(Variant { mistake, .. }, _)| Diagnosis {
            name: mistake.name,
            description: mistake.description,
        });
        let mut found = Vec::from_iter(is_constant.then_some(CONSTANT).into_iter().chain(mistakes));
        found.dedup();
        found
    }
}
