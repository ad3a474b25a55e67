//! A source at which a program may start, among its author's other files.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Folder, HandedIn, Language, Source};

#[derive(Clone)]
pub struct Submission {
    pub language: Language,
    pub folder: Arc<Folder>,
    /// The main file, and those that it mentions. Once it is built, those that the toolchain took.
    pub sources: Vec<Arc<Source>>,
    /// The files other than sources that those mention.
    pub data: Vec<Arc<Source>>,
    /// Whether the main file's own name says which problem it solves.
    pub is_named: bool,
    /// Whether another program mentions the main file, which may then be only a module.
    pub is_mentioned: bool,
}

impl Submission {
    /// There is none unless `main` is in one of the languages.
    pub fn starting_at(main: &Source, folder: &Arc<Folder>) -> Option<Self> {
        let language = match main.language()? {
            // `.C` holds C on Windows, and C++ elsewhere. The other is tried too.
            Language::C if main.name.ends_with(".C") && includes_cpp_header(main) => Language::Cpp,
            language => language,
        };
        let files = folder.mentioned_from(main, language);
        let (sources, data) = files.into_iter().partition(|file| file.origin.is_none());
        let folder = Arc::clone(folder);
        Some(Self { language, folder, sources, data, is_named: false, is_mentioned: false })
    }

    /// A program of one file, whose name must tell its language.
    pub fn of_text(name: &str, text: &[u8]) -> Self {
        Self::alone(Source::new(0, Path::new(name), text.into()))
    }

    /// A program of one file, whatever lies beside it. Its name must tell its language.
    pub fn read(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().into();
        Source::read(0, &HandedIn { path: path.into(), name }).map(Self::alone)
    }

    fn alone(source: Source) -> Self {
        let folder = Folder::new(vec![source.into()]);
        Self::starting_at(&folder.files[0], &folder).expect("its name tells its language")
    }

    pub fn main(&self) -> &Arc<Source> {
        &self.sources[0]
    }

    pub fn files(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.sources.iter().chain(&self.data)
    }

    pub fn has(&self, file: &Source) -> bool {
        self.files().any(|own| own.number == file.number)
    }

    /// Whether a source may be a part of the program though nothing mentions it, as `score.c` beside `main.c`.
    pub fn may_be_linked_with(&self, source: &Source) -> bool {
        self.language.is_c_or_cpp()
            && source.language().is_some_and(Language::is_c_or_cpp)
            && !source.has_main
            && source.path.parent() == self.main().path.parent()
    }

    /// Adds a source that the linker took, with the files that it mentions.
    pub fn add(&mut self, linked: &Source) {
        for file in self.folder.mentioned_from(linked, self.language) {
            if !self.has(&file) {
                if file.origin.is_none() { &mut self.sources } else { &mut self.data }.push(file);
            }
        }
    }

    /// All the sources as one text to search.
    pub fn searchable_text(&self) -> String {
        Vec::from_iter(self.sources.iter().map(|source| source.text())).join("\n")
    }
}

/// Such as `<iostream>` or `<bits/stdc++.h>`.
fn includes_cpp_header(source: &Source) -> bool {
    let text = source.text();
    let mut headers = text.lines().filter_map(|line| super::tokens::included(line, '<', '>'));
    headers.any(|header| !header.ends_with(".h") || header.contains("c++"))
}
