//! Which problems a contest has, and which of them a source is for.

use std::path::Path;

use bubble_coach::Problem;
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

/// The words of which people make the names of programs and of their versions. None is a person's.
const USUAL_WORDS: &str = "main program project solution source src code task problem lab homework \
    hw assignment game puzzle score untitled my old new final copy backup draft version ver v \
    attempt try програма программа проєкт проект задача завдання задание решение розв язок копія \
    копия версія версия спроба попытка proqram məsələ həll versiya cəhd";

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

    /// Whether it is one of the usual words, or a name of a problem.
    pub(super) fn is_usual_word(&self, word: &str) -> bool {
        let word = word.to_lowercase();
        let names = Problem::ALL.into_iter().flat_map(|problem| self.names(problem));
        USUAL_WORDS.split(' ').any(|usual| usual == word)
            || names
                .map(|name| name.to_lowercase())
                .any(|name| name == word || letters(&name).eq([word.as_str()]))
    }

    /// Whether a name has no room for a person's, as `main`, `2048 (1)` or `Version 2`. A number at
    /// the start, as in `17_2048`, may be a student's.
    pub(super) fn is_plain(&self, name: &str) -> bool {
        let number = name.split(|letter: char| !letter.is_ascii_digit()).next().unwrap_or_default();
        (name.starts_with(char::is_alphabetic) || self.is_usual_word(number))
            && letters(name).all(|word| self.is_usual_word(word))
    }

    pub(super) fn is_named_in(&self, name: &str) -> bool {
        !self.named_in(name.rsplit_once('.').map_or(name, |(stem, _)| stem)).is_empty()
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
                "its name does not say which problem it solves; if it is a solution, rename it to {one} or {other}",
                one = one,
                other = other
            ),
        };
        Err(why)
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

/// The runs of letters: `v` and `old` in `v2_old`.
fn letters(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphabetic()).filter(|run| !run.is_empty())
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
