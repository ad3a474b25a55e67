//! Which problems a contest has, and which of them a source is for.

use std::path::Path;

use bubble_coach::Problem;
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

#[derive(Default)]
pub struct Problems {
    /// The only one, if the contest does not have both.
    pub only: Option<Problem>,
    /// Further names of the problems.
    pub aliases: Vec<(Problem, String)>,
}

impl Problems {
    pub fn held(&self) -> Vec<Problem> {
        self.only.map_or(Problem::ALL.into(), |problem| vec![problem])
    }

    /// All that a problem may be called. Java and Pascal let no name start with a digit.
    pub fn names(&self, problem: Problem) -> Vec<String> {
        let mut names = vec![problem.name().to_owned()];
        if problem == Problem::G2048 {
            names.push("g2048".into());
        }
        names.extend(self.aliases_of(problem).map(String::from));
        names
    }

    /// What to tell a student to call a problem's file: the teacher's name for it, if there is one.
    pub fn file_stem(&self, problem: Problem) -> &str {
        self.aliases_of(problem).next().unwrap_or(problem.name())
    }

    /// Whether it is just a problem's name, perhaps with a number: `2048`, `Bubble (1)` or `2048_2`.
    pub(super) fn is_just_a_name(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let is_all = |name: String| {
            let name = name.to_lowercase();
            place_of(&name, &text).is_some_and(|at| {
                ![&text[..at], &text[at + name.len()..]].concat().contains(char::is_alphabetic)
            })
        };
        Problem::ALL.into_iter().flat_map(|problem| self.names(problem)).any(is_all)
    }

    /// The problem in a source's name or, failing that, in the nearest folder's; or why there is none.
    pub(super) fn of_source(&self, path: &Path) -> Result<Problem, Sentence> {
        let extension = shown(path.extension().unwrap_or_default());
        let [one, other] = Problem::ALL.map(|one| format!("{}.{extension}", self.file_stem(one)));
        let why = match (&self.named_by_path(path)[..], self.only) {
            (&[named], Some(only)) if named != only => sentence!(
                "it is named for {named}, but this contest is on {only} alone",
                named = self.file_stem(named),
                only = self.file_stem(only)
            ),
            (_, Some(problem)) | (&[problem], None) => return Ok(problem),
            (_, None) => sentence!(
                "its name does not say which problem it solves, and it does not pass the samples of either; if it is a solution, rename it to {one} or {other}",
                one = one,
                other = other
            ),
        };
        Err(why)
    }

    pub(crate) fn named_by_path(&self, path: &Path) -> Vec<Problem> {
        let path = path.with_extension("");
        let mut named = path.iter().rev().map(|part| self.named_in(&part.to_string_lossy()));
        named.find(|problems| !problems.is_empty()).unwrap_or_default()
    }

    pub(crate) fn named_in(&self, text: &str) -> Vec<Problem> {
        // Many classes have learnt the bubble sort.
        let sorts = ["bubblesort", "bubble sort", "bubble_sort", "bubble-sort"];
        let text = sorts.iter().fold(text.to_lowercase(), |text, sort| text.replace(sort, " "));
        let is_named = |&problem: &Problem| {
            let mut names = self.aliases_of(problem).chain([problem.name()]);
            names.any(|name| place_of(&name.to_lowercase(), &text).is_some())
        };
        Problem::ALL.into_iter().filter(is_named).collect()
    }

    fn aliases_of(&self, problem: Problem) -> impl Iterator<Item = &str> {
        self.aliases.iter().filter(move |(other, _)| *other == problem).map(|(_, alias)| &**alias)
    }
}

/// Where a text has a problem's name. `a` is not in `main`, nor `2048` in the number `204817`.
fn place_of(name: &str, text: &str) -> Option<usize> {
    let joins = |own: Option<char>, neighbour: Option<char>| {
        own.zip(neighbour).is_some_and(|(own, other)| {
            own.is_numeric() && other.is_numeric()
                || name.chars().count() < 3 && own.is_alphabetic() && other.is_alphabetic()
        })
    };
    text.match_indices(name).map(|(at, _)| at).find(|&at| {
        !joins(name.chars().next(), text[..at].chars().next_back())
            && !joins(name.chars().next_back(), text[at + name.len()..].chars().next())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_tell_the_problem() {
        let aliases = vec![(Problem::Bubble, "A".into()), (Problem::G2048, "task1".into())];
        let problems = Problems { only: None, aliases };
        let problem = |path| problems.of_source(Path::new(path)).ok();
        for path in [
            "My BUBBLE (1).cpp",
            "a.py",
            "ann_A2.c",
            "bubble/src/Main.java",
            "2048/bubble.c",
            "bubble_204817.c",
        ] {
            assert_eq!(problem(path), Some(Problem::Bubble), "{path}");
        }
        assert_eq!(["G2048.PAS", "mytask1.c"].map(problem), [Some(Problem::G2048); 2]);
        assert_eq!(
            ["main.cpp", "task10.c", "bubble2048.c", "BubbleSort.c"].map(problem),
            [None; 4]
        );
    }

    #[test]
    fn the_only_problem_takes_all_that_is_not_named_for_the_other() {
        let problems = Problems { only: Some(Problem::Bubble), aliases: Vec::new() };
        let problem = |path| problems.of_source(Path::new(path)).ok();
        assert_eq!(["main.c", "bubble2048.c"].map(problem), [Some(Problem::Bubble); 2]);
        assert_eq!(["g2048.c", "2048/main.c"].map(problem), [None; 2]);
    }
}
