//! All that one person handed in, under the names that a compiler is to see.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bubble_languages::{Decoder, HandedIn, Languages};

use super::download::Entry;
use super::problems::Problems;
use super::schemes::Reading;
use super::walk::Item;
use super::{unused, versions};

pub struct Upload<'a> {
    /// It tells namesakes apart.
    pub name: String,
    pub own_name: String,
    /// See [`Contestant::identities`](super::Contestant::identities).
    pub identities: Vec<String>,
    pub shares: Vec<Share<'a>>,
}

/// The outermost file or folder whose name says whose it is.
pub struct Share<'a> {
    pub entry: Entry<'a>,
    pub reading: Reading<'a>,
    /// The folders above it that mean something, such as `2048` or `late`.
    pub outer: PathBuf,
}

impl<'a> Share<'a> {
    pub fn new(entry: Entry<'a>, mut reading: Reading<'a>, outer: PathBuf) -> Self {
        // `..` must not become a part of a path.
        if reading.file.trim_matches('.').is_empty() {
            reading.file = if entry.is_folder() { String::new() } else { entry.name.clone() };
        }
        Self { entry, reading, outer }
    }

    /// The path of one of its files from this folder. It is empty if this is the file.
    pub fn within<'b>(&self, item: &'b Item) -> &'b Path {
        item.name.strip_prefix(&self.entry.item.name).expect("it is one of its files")
    }

    /// What a grading may take for its owner: the name in it, or all of its name. Neither depends
    /// on a guess at an encoding.
    pub fn identities(&self, decoder: Decoder) -> [String; 2] {
        let name = self.entry.item.name.file_name().unwrap_or_default();
        [decoder.undo(self.reading.full_name(), name), bubble_text::shown(name)]
    }
}

impl<'a> Upload<'a> {
    /// The files that can be read, and each item that is left out with its name.
    pub fn files(
        &self,
        decoder: Decoder,
        languages: &Languages,
        problems: &Problems,
    ) -> (Vec<HandedIn>, Vec<(&'a Item, PathBuf)>) {
        let included = self.numbered_files_in_use(languages);
        let (mut labelled, mut left_out) = (Vec::new(), Vec::new());
        for share @ Share { entry, reading, outer } in &self.shares {
            let (label, place) = match reading.numbered_file() {
                _ if entry.is_folder() => ("", self.subfolder(share)),
                Some(numbered) if included.contains(&numbered) => ("", outer.join(numbered)),
                _ => (&*reading.attempt, outer.join(&reading.file)),
            };
            // `#include` names a header by the bytes that the source has, so those must stay.
            let keeps_bytes = entry.files().any(|item| {
                unused::is_header(&item.name, languages) && share.within(item).to_str().is_none()
            });
            for item in entry.files() {
                let within = share.within(item);
                let within = if keeps_bytes { within.into() } else { decoder.decode_path(within) };
                let name = PathBuf::from_iter(place.iter().chain(&within));
                if item.is_file() {
                    labelled.push((label.into(), HandedIn { path: item.path.clone(), name }));
                } else {
                    left_out
                        .push((item, Some(name).filter(|name| name != "").unwrap_or(".".into())));
                }
            }
        }
        (versions::arrange(labelled, problems), left_out)
    }

    /// `Red` and `Red (1)` keep their names, so that their files do not mix.
    fn subfolder(&self, share: &Share) -> PathBuf {
        let place =
            |Share { reading, outer, .. }: &Share| outer.join(&reading.attempt).join(&reading.file);
        let has_files =
            |one: &&Share| one.entry.is_folder() && one.entry.inside.iter().any(Item::is_file);
        let rivals = self.shares.iter().filter(has_files).filter(|one| place(one) == place(share));
        // Moodle has a folder for files, and another for text that was typed in.
        match rivals.count() > 1 && !share.reading.is_a_systems() {
            true => share.outer.join(&share.entry.name),
            false => place(share),
        }
    }

    /// With `#include "tiles-1.h"`, the number is the student's and not Canvas's.
    fn numbered_files_in_use(&self, languages: &Languages) -> HashSet<String> {
        let numbered = self.shares.iter().filter_map(|share| share.reading.numbered_file());
        let mut numbered =
            HashSet::from_iter(numbered.filter(|name| languages.of(name.as_ref()).is_none()));
        if !numbered.is_empty() {
            let file = |Share { entry, reading, .. }: &Share| HandedIn {
                path: entry.item.path.clone(),
                name: reading.file.clone().into(),
            };
            let files =
                Vec::from_iter(self.shares.iter().filter(|one| one.entry.item.is_file()).map(file));
            let (folder, _) = languages.read(&Vec::from_iter(&files));
            let texts =
                Vec::from_iter(folder.files.iter().map(|one| String::from_utf8_lossy(&one.bytes)));
            numbered.retain(|name: &String| texts.iter().any(|text| text.contains(name)));
        }
        numbered
    }
}
