//! All that is in a class's folder or zip, before anybody owns it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bubble_languages::{Decoder, Languages};
use bubble_sandbox::Scratch;
use bubble_text::shown;

use super::archive::{self, is_zip};
use super::names::split_extension;
use super::unused::{Reason, Unused};
use super::walk::{self, Item, Kind};
use crate::layout;

pub struct Download {
    /// As the teacher wrote it.
    top: PathBuf,
    /// Each folder is followed by all that it holds.
    items: Vec<Item>,
    /// For names that are not UTF-8.
    pub decoder: Decoder,
    /// Holds what was unpacked, if anything was.
    pub scratch: Option<Scratch>,
}

/// A file, or a folder with all that it holds.
#[derive(Clone)]
pub struct Entry<'a> {
    /// The last part of its path, safe to show.
    pub name: String,
    pub item: &'a Item,
    pub inside: &'a [Item],
}

impl Download {
    /// `teachers_own` are the results, the tests and the roster, which may lie in the class's folder.
    pub fn read(top: &Path, teachers_own: &[&Path], languages: &Languages) -> Result<Self> {
        let mut scratch = None;
        let mut items = if top.is_file() {
            if !is_zip(top) {
                bail!(
                    "{}: give the class's folder, or a zip file; unpack any other archive first",
                    shown(top)
                );
            }
            let zip = Item { path: top.into(), name: PathBuf::new(), kind: Kind::File };
            let mut items = archive::unpack(zip, scratch.insert(Scratch::new()?))?;
            if let Kind::LeftOut(why) = items.remove(0).kind {
                bail!("{}: {}", shown(top), why.for_teacher.english());
            }
            items
        } else {
            fs::read_dir(top).with_context(|| shown(top))?;
            let mut items = Vec::new();
            for item in without_the_teachers(top, teachers_own, languages) {
                if item.is_file() && is_zip(&item.name) {
                    let made = scratch.take().map_or_else(Scratch::new, Ok)?;
                    items.extend(archive::unpack(item, scratch.insert(made))?);
                } else {
                    items.push(item);
                }
            }
            items
        };
        items.sort_by(|a, b| a.name.cmp(&b.name));
        let items = without_old_results(without_zips_unpacked_in_place(items), languages);
        // One short name tells too little, so the encoding is guessed once, from all of them.
        let names = items.iter().filter_map(|item| item.name.file_name());
        let decoder = Decoder::guess(names.map(|name| [name.as_encoded_bytes(), b" "].concat()));
        Ok(Self { top: top.into(), items, decoder, scratch })
    }

    pub fn top(&self) -> Vec<Entry<'_>> {
        self.entries(&self.items)
    }

    pub fn is_zip(&self) -> bool {
        self.top.is_file()
    }

    /// What lies directly in a folder.
    pub fn children<'a>(&self, folder: &Entry<'a>) -> Vec<Entry<'a>> {
        self.entries(folder.inside)
    }

    /// Its path as the teacher knows it, safe to show.
    pub fn show(&self, item: &Item) -> String {
        self.decoder.show(self.top.join(&item.name))
    }

    /// `name` is what its owner calls it.
    pub fn unused(&self, item: &Item, name: &Path, why: Reason) -> Unused {
        Unused { path: self.show(item), name: self.decoder.show(name), why }
    }

    fn entries<'a>(&self, mut items: &'a [Item]) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        while let Some(item) = items.first() {
            let inside = inside(items);
            let name = self.decoder.show(item.name.file_name().unwrap_or_default());
            entries.push(Entry { name, item, inside });
            items = &items[1 + inside.len()..];
        }
        entries
    }
}

impl<'a> Entry<'a> {
    /// An unpacked zip is one too.
    pub fn is_folder(&self) -> bool {
        matches!(self.item.kind, Kind::Folder)
    }

    /// Whether its name ends in an extension, as a file's or a zip's does.
    pub fn has_extension(&self) -> bool {
        !self.is_folder() || is_zip(&self.item.name)
    }

    /// Without the extension. A folder's dot, as in `Red J. Lee`, starts none.
    pub fn stem(&self) -> &str {
        if self.has_extension() { split_extension(&self.name).0 } else { &self.name }
    }

    /// Whether a system or a tool made it, so that its name shows nobody.
    pub fn is_hidden(&self) -> bool {
        walk::why_skipped(&self.name).is_some()
    }

    pub fn has_source(&self, languages: &Languages) -> bool {
        self.files().any(|item| is_source(item, languages))
    }

    /// All but the folders: itself, or what it holds.
    pub fn files(&self) -> impl Iterator<Item = &'a Item> + use<'a> {
        [self.item].into_iter().chain(self.inside).filter(|item| !matches!(item.kind, Kind::Folder))
    }
}

/// What the first of these items holds.
fn inside(items: &[Item]) -> &[Item] {
    let rest = &items[1..];
    &rest[..rest.partition_point(|item| item.name.starts_with(&items[0].name))]
}

/// The results may be written into a folder that holds work too, and that one stays.
fn without_the_teachers(top: &Path, own: &[&Path], languages: &Languages) -> Vec<Item> {
    let name_in_the_class = |path: &&Path| {
        Some(path.canonicalize().ok()?.strip_prefix(top.canonicalize().ok()?).ok()?.to_owned())
    };
    let mut items = walk::items(top, usize::MAX);
    for name in own.iter().filter_map(name_in_the_class) {
        let is_within = |item: &Item| item.name.starts_with(&name);
        let is_work = |item: &Item| is_source(item, languages) || is_zip(&item.name);
        if !items.iter().any(|item| is_within(item) && is_work(item)) {
            items.retain(|item| !is_within(item));
        }
    }
    items
}

/// Drops the results of any contest, but no source that lies among them.
fn without_old_results(items: Vec<Item>, languages: &Languages) -> Vec<Item> {
    let mut is_dropped = vec![false; items.len()];
    for (at, item) in items.iter().enumerate() {
        let all = &items[at..=at + inside(&items[at..]).len()];
        if (layout::is_result(&item.path) || layout::holds_results(&item.path))
            && !all.iter().any(|item| is_source(item, languages))
        {
            is_dropped[at..][..all.len()].fill(true);
        }
    }
    without(items, &is_dropped)
}

/// Drops what `9A.zip` holds if the same files lie beside it, or in the folder `9A`.
fn without_zips_unpacked_in_place(items: Vec<Item>) -> Vec<Item> {
    let contents = |name: &Path| {
        let found = items.binary_search_by(|item| item.name.as_path().cmp(name)).ok()?;
        fs::read(&items[found].path).ok().filter(|_| items[found].is_file())
    };
    let mut is_dropped = vec![false; items.len()];
    for (at, zip) in items.iter().enumerate().filter(|(_, item)| is_zip(&item.name)) {
        let inside = inside(&items[at..]);
        let files = Vec::from_iter(inside.iter().filter(|item| item.is_file()));
        let has_them_all = |folder: &Path| {
            files.iter().all(|file| {
                let twin = folder.join(file.name.strip_prefix(&zip.name).expect("it is inside"));
                contents(&twin).is_some_and(|twin| Some(twin) == contents(&file.name))
            })
        };
        let beside = zip.name.parent().unwrap_or(&zip.name);
        if !files.is_empty() && (has_them_all(beside) || has_them_all(&zip.name.with_extension("")))
        {
            is_dropped[at..=at + inside.len()].fill(true);
        }
    }
    without(items, &is_dropped)
}

fn without(items: Vec<Item>, is_dropped: &[bool]) -> Vec<Item> {
    items
        .into_iter()
        .zip(is_dropped)
        .filter(|(_, dropped)| !**dropped)
        .map(|(item, _)| item)
        .collect()
}

pub fn is_source(item: &Item, languages: &Languages) -> bool {
    item.is_file() && languages.of(&item.name).is_some()
}
