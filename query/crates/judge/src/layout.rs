//! What a folder of results holds.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

pub const STANDINGS: &str = "standings.csv";
pub const RUNS: &str = "runs.csv";
pub const COUNTEREXAMPLES: &str = "counterexamples.csv";
pub const MARKS: &str = "marks.csv";
pub const INDEX: &str = "index.html";
pub const PAGES: &str = "contestants";
pub const TESTS: &str = "tests";
/// What a regrade needs to know.
pub const STATE: &str = ".contest-state.json";
pub const RESULTS: [&str; 8] =
    [STANDINGS, RUNS, COUNTEREXAMPLES, MARKS, INDEX, PAGES, TESTS, STATE];

/// Holds the teacher's copies of files that a regrade has replaced.
pub const KEPT: &str = "kept";

/// Lists the files that a contest has written.
pub const MANIFEST: &str = ".contest-files";
/// Holds work in progress, and may be removed at any time. The new results are in `NEW`.
pub const STAGE: &str = ".contest-partial";
pub const NEW: &str = "new";
/// Holds all the old results while they are replaced. It is made and removed by a rename, so it is
/// whole whenever it is there.
pub const BACKUP: &str = ".contest-old";

pub fn holds_results(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file()
}

pub fn is_same_folder(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Whether this is one of the files or folders that a contest puts at the top of its folder.
pub fn is_result(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    RESULTS.iter().chain(&[KEPT, MANIFEST, STAGE, BACKUP]).any(|own| name == *own)
        && path.parent().is_some_and(holds_results)
}

/// The files and links at or under `tops`, by their paths from `root`: `tests/2048/01.in` for `tests`.
pub fn files_in(root: &Path, tops: &[&str]) -> Vec<PathBuf> {
    let entries = tops.iter().flat_map(|top| WalkDir::new(root.join(top)).sort_by_file_name());
    let files = entries
        .flatten()
        .filter(|entry| !entry.path().is_dir() || entry.depth() > 0 && entry.path_is_symlink());
    files.filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.into())).collect()
}
