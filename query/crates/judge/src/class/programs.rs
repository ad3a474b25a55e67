//! Finds the sources among one contestant's files at which a program may start.

use std::collections::HashSet;
use std::io;
use std::path::Path;
use std::sync::Arc;

use bubble_coach::Problem;
use bubble_languages::{Folder, HandedIn, Languages, Source, Submission};
use bubble_locale::sentence;

use super::problems::Problems;
use super::unused::{self, Reason};

/// What may be an attempt at a problem. Only building and running it can tell.
pub struct FoundProgram {
    pub problem: Problem,
    pub submission: Submission,
}

/// A file, with the reason to give if no graded program turns out to use it.
pub struct Spare<'a> {
    pub file: &'a HandedIn,
    /// Its number among the folder's files, if it could be read.
    pub number: Option<usize>,
    pub why: Reason,
}

pub struct Found<'a> {
    /// In the order to try them in.
    pub programs: Vec<FoundProgram>,
    /// Those for which no name tells a problem.
    pub unnamed: Vec<Submission>,
    /// Every file.
    pub spares: Vec<Spare<'a>>,
}

pub fn find<'a>(
    handed_in: &'a [HandedIn],
    languages: &Languages,
    problems: &Problems,
) -> Found<'a> {
    let files = by_importance(handed_in, languages, problems);
    let (folder, sources) = languages.read(&files);

    let (mut programs, mut unnamed) = (Vec::new(), Vec::new());
    let starts = folder.files.iter().filter(|source| source.has_main);
    for submission in starts.filter_map(|main| submission_at(main, &folder, problems)) {
        match problem_of(&submission, problems) {
            Some(problem) => programs.push(FoundProgram { problem, submission }),
            None if problems.only.is_none() => unnamed.push(submission),
            None => {}
        }
    }
    let mentioned = mentioned_by(programs.iter().map(|program| &program.submission));
    let mentioned_by_unnamed = mentioned_by(unnamed.iter());
    for one in &mut unnamed {
        let number = one.main().number;
        one.is_mentioned = mentioned.contains(&number) || mentioned_by_unnamed.contains(&number);
    }
    // A source without `main` is tried if there is nothing better, so that its author gets the
    // compiler's message.
    for source in
        folder.files.iter().filter(|one| !one.has_main && !mentioned.contains(&one.number))
    {
        let Some(submission) = submission_at(source, &folder, problems) else { continue };
        let Some(problem) = problem_of(&submission, problems) else { continue };
        let program = FoundProgram { problem, submission };
        let is_as_good = |other: &FoundProgram| {
            other.problem == program.problem
                && other.submission.is_named >= program.submission.is_named
        };
        if !programs.iter().any(is_as_good) {
            programs.push(program);
        }
    }
    for FoundProgram { submission, .. } in &mut programs {
        submission.is_mentioned = mentioned.contains(&submission.main().number);
    }
    FoundProgram::put_in_order(&mut programs);

    let spare = |(file, source): (&'a HandedIn, io::Result<Arc<Source>>)| {
        let why = match (&source, problems.of_source(&file.name)) {
            _ if languages.of(&file.name).is_none() => {
                unused::not_a_source(file, languages, problems)
            }
            (Err(error), _) => unused::unreadable(error),
            (_, Err(why)) => why.into(),
            (Ok(source), _) => match &source.past_limit {
                Some(limit) => limit.clone().into(),
                None if source.bytes.trim_ascii().is_empty() => sentence!("it is empty").into(),
                None => sentence!("it has no main program, and no other source uses it").into(),
            },
        };
        Spare { file, number: source.ok().map(|source| source.number), why }
    };
    Found { programs, unnamed, spares: files.into_iter().zip(sources).map(spare).collect() }
}

impl FoundProgram {
    /// What may be only a part of a program comes last.
    pub(crate) fn put_in_order(programs: &mut [Self]) {
        programs.sort_by_key(|one| (!one.submission.main().has_main, one.submission.is_mentioned));
    }
}

/// The numbers of the sources that these programs mention.
fn mentioned_by<'a>(programs: impl Iterator<Item = &'a Submission>) -> HashSet<usize> {
    programs.flat_map(|program| &program.sources[1..]).map(|source| source.number).collect()
}

/// If there are too many files, data and what lies deep in a library are left out first.
pub(super) fn by_importance<'a>(
    files: &'a [HandedIn],
    languages: &Languages,
    problems: &Problems,
) -> Vec<&'a HandedIn> {
    let mut files = Vec::from_iter(files);
    files.sort_by_cached_key(|file| {
        let is_named = languages.of(&file.name).is_some() && is_named(&file.name, problems);
        (!is_named, !languages.is_code(&file.name), file.name.iter().count())
    });
    files
}

fn submission_at(main: &Source, folder: &Arc<Folder>, problems: &Problems) -> Option<Submission> {
    let mut submission = Submission::starting_at(main, folder)?;
    submission.is_named = is_named(&main.path, problems);
    Some(submission)
}

fn is_named(path: &Path, problems: &Problems) -> bool {
    !problems.named_in(&path.file_stem().unwrap_or_default().to_string_lossy()).is_empty()
}

/// That of the main file. If its name says nothing, as `Main.java` does, that of the sources that it
/// mentions, or else of those that it may be linked with.
pub(super) fn problem_of(submission: &Submission, problems: &Problems) -> Option<Problem> {
    let main = submission.main();
    let may_be_linked = |source: &&Arc<Source>| submission.may_be_linked_with(source);
    let named = |source: &Arc<Source>| problems.named_by_path(&source.path);
    problems.of_source(&main.path).ok().or_else(|| {
        let mut all = Vec::from_iter(submission.sources.iter().flat_map(named));
        if all.is_empty() {
            all.extend(submission.folder.files.iter().filter(may_be_linked).flat_map(named));
        }
        let problem = *all.first()?;
        (problems.only.is_none() && all.iter().all(|&other| other == problem)).then_some(problem)
    })
}
