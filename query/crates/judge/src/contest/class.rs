//! Reads a class's folder: who handed in what.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bubble_input::shown;
use walkdir::WalkDir;

use super::results::is_results_folder;
use crate::problem::Problem;
use crate::suite::folder::natural_order;
use crate::toolchain::Language;

/// Its names are safe to show.
pub struct Class {
    pub contestants: Vec<Contestant>,
    /// What belongs to no contestant.
    pub unused: Vec<Unused>,
}

pub struct Contestant {
    pub name: String,
    pub sources: Vec<Source>,
    pub unused: Vec<Unused>,
}

pub struct Source {
    pub path: PathBuf,
    /// Under the contestant's folder.
    pub name: String,
    pub problem: Problem,
    pub language: Language,
}

/// A file that is not graded.
pub struct Unused {
    /// Under the class's folder.
    pub name: String,
    pub why: &'static str,
}

impl Class {
    /// `aliases` are further names of the problems. The folders in `not_contestants` are left out.
    pub fn scan(
        folder: &Path,
        aliases: &[(Problem, String)],
        not_contestants: &[&Path],
    ) -> Result<Self> {
        let entries = fs::read_dir(folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut entries: Vec<PathBuf> = entries.with_context(|| shown(folder))?;
        entries.sort_by(|a, b| natural_order(&shown(a), &shown(b)).then(a.cmp(b)));
        let own =
            Vec::from_iter(not_contestants.iter().filter_map(|path| path.canonicalize().ok()));
        let is_own = |path: &Path| {
            is_results_folder(path) || path.canonicalize().is_ok_and(|path| own.contains(&path))
        };

        let mut class = Self { contestants: Vec::new(), unused: Vec::new() };
        for path in entries.iter().filter(|path| !is_own(path)) {
            let name = shown(path.strip_prefix(folder)?);
            match path.is_dir() {
                _ if is_hidden(path) => class.unused.push(Unused { name, why: "it is hidden" }),
                true => class.contestants.push(Contestant::scan(path, name, aliases)?),
                false => class.unused.push(Unused { name, why: "it is in no contestant's folder" }),
            }
        }
        ensure!(
            !class.contestants.is_empty(),
            "{}: no contestants; give each a folder of their own in it",
            shown(folder)
        );

        // Namesakes keep Moodle's number, which tells them apart.
        let names = Vec::from_iter(
            class.contestants.iter().map(|one| split_moodle_name(&one.name).0.to_owned()),
        );
        for (contestant, name) in class.contestants.iter_mut().zip(&names) {
            contestant.name = match split_moodle_name(&contestant.name).1 {
                Some(number) if names.iter().filter(|other| *other == name).count() > 1 => {
                    format!("{name} ({number})")
                }
                _ => name.clone(),
            };
        }
        Ok(class)
    }

    pub fn all_unused(&self) -> impl Iterator<Item = &Unused> {
        self.unused.iter().chain(self.contestants.iter().flat_map(|contestant| &contestant.unused))
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.contestants.iter().flat_map(|contestant| &contestant.sources)
    }
}

impl Contestant {
    fn scan(folder: &Path, name: String, aliases: &[(Problem, String)]) -> Result<Self> {
        let mut contestant = Self { name, sources: Vec::new(), unused: Vec::new() };
        let mut entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = entry?;
            let (path, kind) = (entry.path(), entry.file_type());
            let inner = path.strip_prefix(folder)?;
            let found = match Language::of(path) {
                _ if is_hidden(path) => Err("it is hidden"),
                _ if kind.is_dir() => continue,
                // A link could lead to a classmate's work.
                _ if !kind.is_file() => Err("it is a link, or no plain file"),
                None => Err("its extension is no language's"),
                Some(language) => problem_of(inner, aliases).map(|problem| (problem, language)),
            };
            if kind.is_dir() {
                entries.skip_current_dir();
            }
            match found {
                Ok((problem, language)) => contestant.sources.push(Source {
                    path: path.into(),
                    name: shown(inner),
                    problem,
                    language,
                }),
                Err(why) => contestant
                    .unused
                    .push(Unused { name: shown(&Path::new(&contestant.name).join(inner)), why }),
            }
        }
        Ok(contestant)
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX")
}

/// The name and the number in `Ann_48213_assignsubmission_file_`.
fn split_moodle_name(folder: &str) -> (&str, Option<&str>) {
    let rest = folder.trim_end_matches('_').strip_suffix("_assignsubmission_file");
    let parts = rest
        .and_then(|rest| rest.rsplit_once('_'))
        .filter(|(_, number)| number.parse::<u64>().is_ok());
    parts.map_or((folder, None), |(name, number)| (name, Some(number)))
}

/// The problem that is named in the file's name or, failing that, in the nearest folder's.
fn problem_of(path: &Path, aliases: &[(Problem, String)]) -> Result<Problem, &'static str> {
    for part in path.with_extension("").iter().rev() {
        let part = part.to_string_lossy().to_lowercase();
        let is_named = |&problem: &Problem| {
            part.contains(problem.name())
                || aliases.iter().any(|(other, alias)| {
                    *other == problem && has_alias(&part, &alias.to_lowercase())
                })
        };
        match Vec::from_iter(Problem::ALL.into_iter().filter(is_named))[..] {
            [] => {}
            [problem] => return Ok(problem),
            _ => return Err("its name fits both problems"),
        }
    }
    Err("its name fits no problem")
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
        let aliases = [(Problem::Bubble, "A".into()), (Problem::G2048, "task1".into())];
        let problem = |path| problem_of(Path::new(path), &aliases).ok();
        for path in
            ["My BUBBLE (1).cpp", "a.py", "ann_A2.c", "bubble/src/Main.java", "2048/bubble.c"]
        {
            assert_eq!(problem(path), Some(Problem::Bubble), "{path}");
        }
        assert_eq!(["G2048.PAS", "mytask1.c"].map(problem), [Some(Problem::G2048); 2]);
        assert_eq!(["main.cpp", "task10.c", "bubble2048.c"].map(problem), [None; 3]);
    }
}
