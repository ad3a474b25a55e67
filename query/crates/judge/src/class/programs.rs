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

/// The programs in the order to try them in, and every file.
pub fn find<'a>(
    handed_in: &'a [HandedIn],
    languages: &Languages,
    problems: &Problems,
) -> (Vec<FoundProgram>, Vec<Spare<'a>>) {
    let files = by_importance(handed_in, languages, problems);
    let (folder, sources) = languages.read(&files);

    let starts = folder.files.iter().filter(|source| source.has_main);
    let mut programs =
        Vec::from_iter(starts.filter_map(|main| program_at(main, &folder, problems)));
    let mentioned = programs.iter().flat_map(|program| &program.submission.sources[1..]);
    let mentioned = HashSet::<usize>::from_iter(mentioned.map(|source| source.number));
    // A source without `main` is tried if there is nothing better, so that its author gets the
    // compiler's message.
    for source in
        folder.files.iter().filter(|one| !one.has_main && !mentioned.contains(&one.number))
    {
        let Some(program) = program_at(source, &folder, problems) else { continue };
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
    programs.sort_by_key(|FoundProgram { submission, .. }| {
        (!submission.main().has_main, submission.is_mentioned)
    });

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
    (programs, files.into_iter().zip(sources).map(spare).collect())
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

fn program_at(main: &Source, folder: &Arc<Folder>, problems: &Problems) -> Option<FoundProgram> {
    let mut submission = Submission::starting_at(main, folder)?;
    submission.is_named = is_named(&main.path, problems);
    Some(FoundProgram { problem: problem_of(&submission, problems)?, submission })
}

fn is_named(path: &Path, problems: &Problems) -> bool {
    problems.is_named_in(&path.file_name().unwrap_or_default().to_string_lossy())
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
