//! Copies of the files that a regrade would otherwise lose. No later run touches them.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bubble_locale::{Sentence, sentence};
use bubble_text::shown;

use super::{Results, manifest};
use crate::layout::{KEPT, MARKS, STATE};

impl Results {
    /// Copies each file that is about to be replaced, unless it is known to be as the grader wrote
    /// it, and says where the copies are. All new files but the index must have been staged.
    pub(super) fn keep_the_teachers_files(&self) -> Result<Vec<Sentence>> {
        let is_free = |folder: &PathBuf| folder.symlink_metadata().is_err();
        let mut folders = (1_u32..).map(|number| self.path(KEPT).join(number.to_string()));
        let folder = folders.find(is_free).expect("some number is free");

        let mut notes = Vec::new();
        for name in self.own_files(&self.renewed()).into_iter().filter(|name| name != STATE) {
            let (file, copy) = (shown(self.path(&name)), folder.join(&name));
            let note = match self.earlier.checksums.get(&manifest::line(&name)) {
                None => sentence!(
                    "The earlier results do not show whether you changed them, so a copy is kept in {folder}.",
                    folder = shown(&folder)
                ),
                Some(&written) if checksum(&self.path(&name)).ok() != Some(written) => sentence!(
                    "{file} was changed after the last grading, so your copy is kept as {copy}.",
                    file = file,
                    copy = shown(&copy)
                ),
                Some(_) if name == Path::new(MARKS) && !self.staged(MARKS).exists() => sentence!(
                    "Without --roster or --scale there is no new {file}. The last one is kept as {copy}.",
                    file = file,
                    copy = shown(&copy)
                ),
                Some(_) => continue,
            };
            duplicate(&self.path(&name), &copy)
                .with_context(|| format!("cannot keep {file} as {}", shown(&copy)))?;
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
        Ok(notes)
    }
}

pub(super) fn checksum(file: &Path) -> io::Result<u32> {
    fs::read(file).map(|bytes| crc32fast::hash(&bytes))
}

fn duplicate(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().expect("it is in a folder"))?;
    let mut copy = File::create_new(to)?;
    io::copy(&mut File::open(from)?, &mut copy)?;
    copy.sync_all()
}
