//! Lists the files in a folder of tests, without the clutter of other judges' packages.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use super::names::{classify, lowercase};

/// What Kattis and Polygon keep their validators' and checkers' own tests in.
const OTHER_FOLDERS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "validator-tests", "checker-tests"];

/// The paths under `folder` of the files that could belong to a test.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    // A link to nothing only matters if it should have been a test.
    let is_harmless = |path: &Path| {
        is_left_out(&inner(path)) || !path.exists() && classify(&inner(path)).is_none()
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| !is_left_out(&inner(entry.path()))) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => paths.push(inner(entry.path())),
            Ok(_) => {}
            Err(error) if error.path().is_some_and(is_harmless) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(paths)
}

fn is_left_out(path: &Path) -> bool {
    let name = lowercase(path.file_name());
    name.starts_with('.') || OTHER_FOLDERS.contains(&&*name) || is_statement_example(path, &name)
}

/// Polygon's `statements/english/example.01` repeats a test.
fn is_statement_example(path: &Path, name: &str) -> bool {
    let is_in_statement = path.iter().any(|part| lowercase(Some(part)).starts_with("statement"));
    let has_test_extension = [".in", ".ans", ".out"].iter().any(|end| name.ends_with(end));
    is_in_statement && name.starts_with("example.") && !has_test_extension
}
