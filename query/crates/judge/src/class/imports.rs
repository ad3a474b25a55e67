//! A rough look at which sources use which. It only helps to tell people apart, and builds nothing.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;

use crate::source::{HandedIn, Language};

/// So many bytes of each source are looked at.
const START: u64 = 64 << 10;

/// The words by which some sources may name others, as `tiles` in `import tiles`.
pub struct Imports(HashSet<String>);

impl Imports {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a HandedIn>) -> Self {
        let mut words = HashSet::new();
        for file in files.into_iter().filter(|file| Language::of(&file.name).is_some()) {
            let mut start = Vec::new();
            let _ =
                File::open(&file.path).and_then(|file| file.take(START).read_to_end(&mut start));
            let text = spelling(file, &String::from_utf8_lossy(&start));
            // A Java class needs no import to use its neighbour.
            let names_a_file = |line: &&str| {
                is_java(file) || ["import", "include", "uses"].iter().any(|one| line.contains(one))
            };
            let is_gap = |letter: char| !letter.is_alphanumeric() && !"_-".contains(letter);
            let found = text.lines().filter(names_a_file).flat_map(|line| line.split(is_gap));
            let own = word_for(file);
            words.extend(found.filter(|word| *word != own).map(String::from));
        }
        Self(words)
    }

    pub fn has(&self, file: &HandedIn) -> bool {
        self.0.contains(&word_for(file))
    }
}

fn word_for(file: &HandedIn) -> String {
    spelling(file, &file.name.file_stem().unwrap_or_default().to_string_lossy())
}

/// Pascal and Windows ignore letter case. In Java, `Math.max` does not use `Max.java`.
fn spelling(file: &HandedIn, text: &str) -> String {
    if is_java(file) { text.into() } else { text.to_lowercase() }
}

fn is_java(file: &HandedIn) -> bool {
    Language::of(&file.name) == Some(Language::Java)
}
