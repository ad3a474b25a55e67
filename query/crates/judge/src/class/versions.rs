//! Keeps apart the files that one contestant handed in under the same name.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use bubble_languages::HandedIn;
use bubble_text::natural_order;

use super::problems::Problems;

/// Each file comes with the label of its attempt. If all the names differ, they stay. Otherwise each
/// attempt gets a folder, with the files that were not handed in again: `2048.py`, `tiles.py` and
/// Canvas's `2048-1.py` become `2048.py`, `tiles.py`, `1/2048.py` and `1/tiles.py`.
pub fn arrange(mut files: Vec<(String, HandedIn)>, problems: &Problems) -> Vec<HandedIn> {
    if HashSet::<&Path>::from_iter(files.iter().map(|(_, file)| &*file.name)).len() == files.len() {
        return files.into_iter().map(|(_, file)| file).collect();
    }
    files.sort_by(|(a, _), (b, _)| natural_order(a, b));
    let mut attempts = Vec::<(String, BTreeMap<PathBuf, PathBuf>)>::new();
    // The path of each name: the earliest at first, and then the latest so far.
    let mut known = BTreeMap::new();
    let mut last_label = None;
    for (label, HandedIn { path, name }) in files {
        known.entry(name.clone()).or_insert(path.clone());
        if last_label.as_ref() != Some(&label) {
            attempts.push((label.clone(), BTreeMap::new()));
        } else if attempts.last().is_some_and(|(_, own)| own.contains_key(&name)) {
            attempts.push((format!("{label}({})", attempts.len() + 1), BTreeMap::new()));
        }
        attempts.last_mut().expect("one was pushed").1.insert(name, path);
        last_label = Some(label);
    }
    let is_solution = |name: &Path| !problems.named_by_path(name).is_empty();
    let mut arranged = Vec::new();
    for (label, own) in attempts {
        known.extend(own.clone());
        // A new `2048.py` needs the old modules, but is no reason to grade `bubble.py` twice.
        let has_solution = own.keys().any(|name| is_solution(name));
        for (name, path) in &known {
            if own.contains_key(name) || !(has_solution && is_solution(name)) {
                arranged.push(HandedIn { path: path.clone(), name: Path::new(&label).join(name) });
            }
        }
    }
    arranged
}
