//! The program that a student gives to `query try`.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bubble_languages::{HandedIn, Languages, MAX_FILES, Submission};
use bubble_text::shown;

use super::problems::Problems;
use super::programs::{self, FoundProgram};
use super::walk;

/// A source may lie in the home folder, so what is beside it is searched only so deep.
const DEPTH_BESIDE: usize = 3;

/// The programs that may start at a source, or anywhere in a project's folder. All are for one problem.
pub fn own_programs(
    path: &Path,
    languages: &Languages,
    problems: &Problems,
) -> Result<Vec<FoundProgram>> {
    let shown = shown(path);
    let real = path.canonicalize().with_context(|| shown.clone())?;
    if real.is_file() {
        ensure!(
            languages.of(path).is_some(),
            "{shown}: give a source, such as bubble.cpp, in one of these languages: {}",
            languages.titles()
        );
        return Ok(vec![starting_at(path, &real, languages, problems).with_context(|| shown)?]);
    }
    // The folder's own name may tell the problem.
    let top = Path::new(real.file_name().unwrap_or_default());
    let within = |file: HandedIn| HandedIn { name: top.join(file.name), path: file.path };
    let files = Vec::from_iter(walk::files(path, usize::MAX).into_iter().map(within));
    let found = programs::find(&files, languages, problems).programs;
    match found.first() {
        Some(first) if found.iter().all(|other| other.problem == first.problem) => Ok(found),
        Some(_) => {
            bail!("{shown}: it holds programs for both problems; give one source, or --problem")
        }
        None => {
            bail!("{shown}: no source in it is named for a problem; give one source, and --problem")
        }
    }
}

fn starting_at(
    path: &Path,
    real: &Path,
    languages: &Languages,
    problems: &Problems,
) -> Result<FoundProgram> {
    let parent = real.parent().unwrap_or(real);
    let main = HandedIn { path: real.into(), name: path.file_name().unwrap_or_default().into() };
    let mut beside = Vec::new();
    for depth in 1..=DEPTH_BESIDE {
        if beside.len() < MAX_FILES {
            beside = walk::files(parent, depth);
            beside.retain(|file| file.path != real);
        }
    }
    let beside = programs::by_importance(&beside, languages, problems);
    let (folder, mut sources) = languages.read(&Vec::from_iter([&main].into_iter().chain(beside)));
    let submission =
        Submission::starting_at(&*sources.swap_remove(0)?, &folder).context("it is no source")?;
    let by_its_folder =
        || problems.of_source(&Path::new(parent.file_name()?).join(&main.name)).ok();
    let problem = problems
        .only
        .or_else(|| programs::problem_of(&submission, problems))
        .or_else(by_its_folder);
    let problem = problem.context(
        "its name does not say which problem it solves; add --problem bubble or --problem 2048",
    )?;
    Ok(FoundProgram { problem, submission })
}
