//! Which files are only parts of a program. It helps to tell people apart, and builds nothing.

use std::collections::HashSet;

use bubble_languages::{HandedIn, Languages, Source, Submission};

/// For each file, whether it is a source without a `main`, or a module or header that another mentions.
pub fn are_parts(files: &[HandedIn], languages: &Languages) -> Vec<bool> {
    if files.len() < 2 {
        return vec![false; files.len()];
    }
    let (folder, sources) = languages.read(&Vec::from_iter(files));
    let mut mentioned = HashSet::new();
    for program in folder.files.iter().filter_map(|main| Submission::starting_at(main, &folder)) {
        mentioned.extend(program.files().skip(1).map(|file| file.number));
    }
    let is_part = |source: &Source| match source.language() {
        // Two students' classes called `Main` seem to mention each other.
        Some(language) if !language.runs_any_source() => !source.has_main,
        _ => mentioned.contains(&source.number),
    };
    sources.iter().map(|source| source.as_deref().is_ok_and(is_part)).collect()
}
