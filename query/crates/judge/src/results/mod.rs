//! The folder of results. New files are staged in it, and take the old ones' place only at the end.
//! After a kill or an error at any step, either the old results or the new ones are there, whole.

mod changes;
mod disk;
mod keep;
mod manifest;
mod migration;
mod origin;
mod page_names;
mod replace;
mod stand_in;
mod state;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use bubble_text::shown;

pub use self::changes::Changes;
use self::manifest::Manifest;
pub use self::origin::{DEFAULT_COUNT, Origin};
pub(crate) use self::page_names::{PageName, page_names};
use self::replace::{Failure, Replacement};
use self::state::{Graded, State};
use crate::layout::{
    BACKUP, COUNTEREXAMPLES, INDEX, MANIFEST, NEW, PAGES, RESULTS, RUNS, STAGE, STANDINGS, STATE,
    TESTS, files_in,
};
use crate::rules::Rules;
use crate::standings::Standing;

/// Windows' error for a file that another program holds open.
const SHARING_VIOLATION: i32 = 32;

pub struct Results {
    /// As the user wrote it.
    folder: PathBuf,
    spare: Option<PathBuf>,
    /// That of the last grading. It is empty if there was none.
    earlier: State,
    /// It is dropped before `cleanup`, as Windows cannot remove a folder with an open file in it.
    manifest: Manifest,
    cleanup: Cleanup,
}

/// Dropping it removes the staged files, and a new folder too if no results were put in it.
struct Cleanup {
    /// A canonical path.
    folder: PathBuf,
    is_new: bool,
    has_results: bool,
}

impl Results {
    /// Finishes what an interrupted contest left. Fails at once if a sheet or the index cannot be
    /// replaced.
    pub fn claim(folder: &Path) -> Result<Self> {
        let is_new = !folder.exists();
        let manifest = Manifest::lock(folder)?;
        let real = folder.canonicalize().with_context(|| shown(folder))?;
        let cleanup = Cleanup { folder: real.clone(), is_new, has_results: !manifest.is_empty() };
        let mut results = Self {
            folder: folder.into(),
            spare: stand_in::spare_place(&real),
            earlier: State::default(),
            manifest,
            cleanup,
        };

        let _ = fs::remove_dir_all(real.join(STAGE));
        replace::restore(&real, &results.manifest).map_err(|failure| results.complaint(failure))?;
        let _ = fs::remove_dir_all(real.join(STAGE));
        results.clear_spare_place();
        for name in [STANDINGS, RUNS, COUNTEREXAMPLES, INDEX, STATE] {
            results.ensure_free(Path::new(name))?;
        }
        let migrate = || migration::migrate(folder, &results.own_files(&[PAGES]));
        results.earlier = State::read(folder)?.unwrap_or_else(migrate);
        Ok(results)
    }

    /// Where a result will be.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }

    pub fn staged(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(STAGE).join(NEW).join(name)
    }

    /// Stages a file that `write` fills.
    pub fn stage(
        &self,
        name: impl AsRef<Path>,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.staged(&name);
        fs::create_dir_all(path.parent().expect("it is in the stage"))
            .and_then(|()| write(&mut File::create(&path)?))
            .with_context(|| self.cannot_write(name))
    }

    /// Stages the index, which `index` makes of the changes since the last grading, and the state.
    /// All else must have been staged.
    pub(crate) fn conclude(
        &self,
        standings: &[Standing],
        pages: &[PageName],
        rules: &Rules,
        origin: &Origin,
        index: impl FnOnce(&Changes) -> String,
    ) -> Result<Changes> {
        let checksums =
            HashMap::<_, _>::from_iter(pages.iter().map(|page| (&page.file, &page.checksum)));
        let mut state = State {
            rules: Some(rules.clone()),
            tests: origin.generated(self),
            contestants: standings
                .iter()
                .map(|one| Graded::of(one, checksums[&one.page]))
                .collect(),
            checksums: BTreeMap::new(),
        };
        let mut changes = Changes::between(&self.earlier, &state);
        changes.warnings.extend(self.keep_the_teachers_files()?);
        self.stage(INDEX, |file| file.write_all(index(&changes).as_bytes()))?;

        // Tests that stay keep the checksums that they were written with.
        if !self.staged(TESTS).exists() {
            state.checksums = self.earlier.checksums.clone();
            state.checksums.retain(|name, _| Path::new(name).starts_with(TESTS));
        }
        for name in files_in(&self.staged(""), &RESULTS) {
            let checksum =
                keep::checksum(&self.staged(&name)).with_context(|| self.cannot_write(&name))?;
            state.checksums.insert(manifest::line(&name), checksum);
        }
        self.stage(STATE, |file| file.write_all(&state.to_json()))?;
        Ok(changes)
    }

    /// Fails unless a file may be put there.
    pub fn ensure_free(&self, name: &Path) -> Result<()> {
        let path = self.path(name);
        let is_taken = path.symlink_metadata().is_ok() && !self.manifest.lists(name);
        let mut folders = name.ancestors().skip(1).map(|folder| self.path(folder));
        let in_the_way = folders.find(|folder| folder.exists() && !folder.is_dir());
        if let Some(path) = in_the_way.or(is_taken.then(|| path.clone())) {
            bail!(
                "{}: no contest wrote this file, so it is not replaced; move it, or give another --out",
                shown(&path)
            );
        }
        if cfg!(windows)
            && let Err(error) = File::options().write(true).open(&path)
            && error.raw_os_error() == Some(SHARING_VIOLATION)
        {
            return Err(self.complaint(Failure { name: name.into(), error }));
        }
        Ok(())
    }

    /// Puts the staged files in place, and removes those that they outdate.
    pub fn commit(mut self) -> Result<()> {
        let files = self.replacement();
        for name in &files.new {
            self.ensure_free(name)?;
            let file = File::options().write(true).open(self.staged(name));
            file.and_then(|file| file.sync_all()).with_context(|| self.cannot_write(name))?;
        }
        // The manifest must list both the old files and the new, so that the next run may remove
        // either after a kill.
        self.manifest.add(&files.new).with_context(|| self.cannot_write(MANIFEST))?;
        self.cleanup.has_results = true;
        self.replace(&files).map_err(|failure| self.complaint(failure))?;
        // If a part of the stand-in is left, the next run needs the longer list to remove it.
        if self.spare.as_ref().is_none_or(|spare| !spare.exists()) {
            let _ = self.manifest.replace(&self.own_files(&RESULTS));
        }
        Ok(())
    }

    /// All the results but the tests, if those are used again.
    fn renewed(&self) -> Vec<&'static str> {
        RESULTS.into_iter().filter(|&top| top != TESTS || self.staged(TESTS).exists()).collect()
    }

    fn replacement(&self) -> Replacement {
        let mut outdated = self.own_files(&self.renewed());
        outdated.retain(|name| !self.staged(name).exists());
        let new = files_in(&self.staged(""), &RESULTS);
        Replacement { old: self.own_files(&RESULTS), outdated, new }
    }

    /// If the system allows a stand-in, that has the folder's name meanwhile.
    fn replace(&self, files: &Replacement) -> Result<(), Failure> {
        let (folder, manifest) = (&self.cleanup.folder, &self.manifest);
        let aside =
            self.spare.as_ref().filter(|spare| stand_in::step_in(folder, spare, manifest).is_ok());
        let real = aside.unwrap_or(folder);
        let mut replaced = replace::replace(real, files);
        // If the old results cannot be restored, their backup stays for the next run. A stand-in has
        // them too, and then keeps the name.
        let is_whole = replaced.is_ok()
            || real.join(BACKUP).is_dir() && replace::restore(real, manifest).is_ok();
        if let Some(spare) = aside.filter(|_| is_whole) {
            replaced = replaced.and(disk::exchange(folder, spare).map_err(replace::about("")));
        }
        self.clear_spare_place();
        replaced
    }

    fn clear_spare_place(&self) {
        if let Some(spare) = &self.spare {
            stand_in::clear(&self.cleanup.folder, spare, &self.manifest);
        }
    }

    fn cannot_write(&self, name: impl AsRef<Path>) -> String {
        format!("cannot write {}", shown(self.path(name)))
    }

    /// The files that a contest wrote, at or under these names, such as `tests`.
    fn own_files(&self, tops: &[&str]) -> Vec<PathBuf> {
        let mut files = files_in(&self.folder, tops);
        files.retain(|name| self.manifest.lists(name));
        files
    }

    fn complaint(&self, Failure { name, error }: Failure) -> anyhow::Error {
        let advice = match name.extension() {
            Some(extension) if extension == "csv" => {
                "if a spreadsheet has it open, close it and grade again"
            }
            _ => "put that right, and grade again",
        };
        anyhow!(
            "cannot replace {}: {error}; the old results are kept; {advice}",
            shown(self.path(name))
        )
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(STAGE));
        if !self.has_results && fs::remove_file(self.folder.join(MANIFEST)).is_ok() && self.is_new {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}
