//! One contestant's files, under the names that a compiler is to see.

use std::path::{Path, PathBuf};

use bubble_languages::{HandedIn, Languages};

use super::download::{Download, Entry, Upload};
use super::parts::are_parts;
use super::problems::Problems;
use super::schemes::Kind;
use super::unused::{self, Reason};
use super::{several, versions, walk};

#[derive(Default)]
pub struct Contents {
    pub files: Vec<HandedIn>,
    pub left_out: Vec<(HandedIn, Reason)>,
    /// A folder among them that looks like a whole class.
    pub inner_class: Option<PathBuf>,
}

impl Contents {
    pub fn of(
        upload: &Upload,
        download: &Download,
        languages: &Languages,
        problems: &Problems,
    ) -> Self {
        let mut contents = Self::default();
        let mut labelled = Vec::new();
        let (folders, loose): (Vec<_>, Vec<_>) =
            upload.entries.iter().partition(|one| one.is_folder);
        for Entry { path, name, reading, .. } in &folders {
            let (files, left_out) = walk::list(path, languages);
            if reading.scheme.kind != Kind::Marked {
                let class = several::inner_class(&files, &download.schemes, languages, problems);
                contents.inner_class = contents.inner_class.or(class.map(PathBuf::from));
            }
            let subfolder = match reading.scheme.kind {
                Kind::Given if folders.len() > 1 => PathBuf::from(name),
                _ => Path::new(&reading.attempt).join(&reading.file),
            };
            // `#include` names a header by the bytes that the source has, so those must stay.
            let keeps_bytes = files
                .iter()
                .any(|one| unused::is_header(&one.name, languages) && one.name.to_str().is_none());
            for HandedIn { path, name } in files {
                let name = if keeps_bytes { name } else { download.decoder.decode_path(&name) };
                labelled.push((String::new(), HandedIn { path, name: subfolder.join(name) }));
            }
            contents.left_out.extend(left_out);
        }
        // With `#include "tiles-1.h"`, the number is the student's and not Canvas's.
        let as_downloaded = |Entry { path, reading, .. }: &&Entry| HandedIn {
            path: path.clone(),
            name: reading.numbered_file().unwrap_or(reading.file.clone()).into(),
        };
        let files = Vec::from_iter(loose.iter().map(as_downloaded));
        for ((entry, is_part), file) in loose.iter().zip(are_parts(&files, languages)).zip(files) {
            let keeps_number = is_part
                && entry.reading.numbered_file().is_some()
                && languages.of(&file.name).is_none();
            labelled.push(match keeps_number {
                true => (String::new(), file),
                false => (entry.reading.attempt.clone(), entry.handed_in()),
            });
        }
        contents.files = versions::arrange(labelled, problems);
        contents
    }
}
