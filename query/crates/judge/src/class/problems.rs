//! Which problems a contest has, and which of them a source is for.

use std::path::Path;

use crate::problem::Problem;
use crate::text;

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

    pub(super) fn is_named_in(&self, name: &str) -> bool {
        !self.named_in(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).is_empty()
    }

    /// The problem in a source's name or, failing that, in the nearest folder's; or why there is none.
    pub(super) fn of_source(&self, path: &Path) -> Result<Problem, String> {
        let named = self.named_by_path(path);
        let extension = text::name(path.extension().unwrap_or_default());
        let advice = format!("rename it to bubble.{extension} or 2048.{extension}");
        match (&named[..], self.only) {
            (&[named], Some(only)) if named != only => Err(format!(
                "it is named for {}, but this contest is on {} alone",
                named.name(),
                only.name()
            )),
            (_, Some(problem)) | (&[problem], None) => Ok(problem),
            ([], None) => Err(format!("its name does not say which problem it solves; {advice}")),
            (_, None) => Err(format!("its name fits both problems; {advice}")),
        }
    }

    pub(super) fn named_by_path(&self, path: &Path) -> Vec<Problem> {
        let path = path.with_extension("");
        let mut named = path.iter().rev().map(|part| self.named_in(&part.to_string_lossy()));
        named.find(|problems| !problems.is_empty()).unwrap_or_default()
    }

    fn named_in(&self, name: &str) -> Vec<Problem> {
        let name = name.to_lowercase();
        let is_named = |&problem: &Problem| {
            name.contains(problem.name())
                || self.aliases_of(problem).any(|alias| has_alias(&name, &alias.to_lowercase()))
        };
        Problem::ALL.into_iter().filter(is_named).collect()
    }

    fn aliases_of(&self, problem: Problem) -> impl Iterator<Item = &str> {
        self.aliases.iter().filter(move |(other, _)| *other == problem).map(|(_, alias)| &**alias)
    }
}

/// `a` is not in `main`, and `task1` is not in `task10`.
fn has_alias(name: &str, alias: &str) -> bool {
    let joins = |own: Option<char>, neighbour: Option<char>| {
        own.zip(neighbour).is_some_and(|(own, other)| {
            own.is_numeric() && other.is_numeric()
                || alias.chars().count() < 3 && own.is_alphabetic() && other.is_alphabetic()
        })
    };
    name.match_indices(alias).any(|(at, _)| {
        !joins(alias.chars().next(), name[..at].chars().next_back())
            && !joins(alias.chars().next_back(), name[at + alias.len()..].chars().next())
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
        for path in
            ["My BUBBLE (1).cpp", "a.py", "ann_A2.c", "bubble/src/Main.java", "2048/bubble.c"]
        {
            assert_eq!(problem(path), Some(Problem::Bubble), "{path}");
        }
        assert_eq!(["G2048.PAS", "mytask1.c"].map(problem), [Some(Problem::G2048); 2]);
        assert_eq!(["main.cpp", "task10.c", "bubble2048.c"].map(problem), [None; 3]);
    }

    #[test]
    fn the_only_problem_takes_all_that_is_not_named_for_the_other() {
        let problems = Problems { only: Some(Problem::Bubble), aliases: Vec::new() };
        let problem = |path| problems.of_source(Path::new(path)).ok();
        assert_eq!(["main.c", "bubble2048.c"].map(problem), [Some(Problem::Bubble); 2]);
        assert_eq!(["g2048.c", "2048/main.c"].map(problem), [None; 2]);
    }
}
