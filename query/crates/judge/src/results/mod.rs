//! The folder of results. New files are staged in it, and take the old ones' place only at the end.
//! After a kill or an error at any step, either the old results or the new ones are there, whole.

mod disk;
mod layout;
mod manifest;
mod origin;
mod page_names;
mod replace;
mod stand_in;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use bubble_input::shown;

pub use self::layout::{INDEX, PAGES, RUNS, STANDINGS, TESTS};
use self::layout::{MANIFEST, NEW, RESULTS, STAGE, files_in};
pub(crate) use self::layout::{holds_results, is_result};
use self::manifest::Manifest;
pub use self::origin::Origin;
pub(crate) use self::page_names::{PageName, page_names};
use self::replace::{Failure, Plan};

/// Windows' error for a file that another program holds open.
const SHARING_VIOLATION: i32 = 32;

pub struct Results {
    /// As the user wrote it.
    folder: PathBuf,
    /// It comes before `tidier`, as Windows keeps a folder while a file in it is open.
    manifest: Manifest,
    tidier: Tidier,
}

/// Dropping it clears away what was staged, and the folder too if nothing came of it.
struct Tidier {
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
        let tidier = Tidier { folder: real.clone(), is_new, has_results: !manifest.is_empty() };
        let results = Self { folder: folder.into(), manifest, tidier };

        let _ = fs::remove_dir_all(real.join(STAGE));
        replace::restore(&real, &results.manifest).map_err(|failure| results.complaint(failure))?;
        let _ = fs::remove_dir_all(real.join(STAGE));
        if let Some(spare) = stand_in::spare_place(&real) {
            stand_in::clear(&real, &spare, &results.manifest);
        }
        for name in [STANDINGS, RUNS, INDEX] {
            results.ensure_free(Path::new(name))?;
        }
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
            .with_context(|| format!("cannot write {}", shown(&self.path(name))))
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

    /// Puts the staged files in place, and removes the pages and tests that they outdate.
    pub fn commit(mut self) -> Result<()> {
        let plan = self.plan();
        for name in &plan.new {
            self.ensure_free(name)?;
            let synced = File::options()
                .write(true)
                .open(self.staged(name))
                .and_then(|file| file.sync_all());
            synced.with_context(|| format!("cannot write {}", shown(&self.path(name))))?;
        }
        // The list covers the old files and the new until only the new are left.
        let listed = self.manifest.add(&plan.new);
        listed.with_context(|| format!("cannot write {}", shown(&self.path(MANIFEST))))?;
        self.tidier.has_results = true;
        let replaced = self.replace(&plan).map_err(|failure| self.complaint(failure));
        // What is left of a stand-in is cleared by this list.
        let is_clear =
            stand_in::spare_place(&self.tidier.folder).is_none_or(|spare| !spare.exists());
        if replaced.is_ok() && is_clear {
            let _ = self.manifest.replace(&self.own_files(&RESULTS));
        }
        replaced
    }

    fn plan(&self) -> Plan {
        let renewed = Vec::from_iter(RESULTS.into_iter().filter(|top| self.staged(top).exists()));
        let mut outdated = self.own_files(&renewed);
        outdated.retain(|name| !self.staged(name).exists());
        Plan { old: self.own_files(&RESULTS), outdated, new: files_in(&self.staged(""), &RESULTS) }
    }

    /// Behind a stand-in where the system allows one, and in the open where not.
    fn replace(&self, plan: &Plan) -> Result<(), Failure> {
        let folder = &self.tidier.folder;
        let in_the_open = || {
            replace::replace(folder, plan)
                .inspect_err(|_| drop(replace::restore(folder, &self.manifest)))
        };
        let Some(spare) = stand_in::spare_place(folder) else { return in_the_open() };
        let step_out = || {
            disk::exchange(folder, &spare).map_err(|error| Failure { name: PathBuf::new(), error })
        };
        let replaced = match stand_in::step_in(folder, &spare, &self.manifest) {
            Err(_) => in_the_open(),
            Ok(()) => replace::replace(&spare, plan).and_then(|()| step_out()).inspect_err(|_| {
                // Unless the real folder has the old results again, the stand-in stays for good.
                if spare.join(layout::BACKUP).is_dir()
                    && replace::restore(&spare, &self.manifest).is_ok()
                {
                    let _ = step_out();
                }
            }),
        };
        stand_in::clear(folder, &spare, &self.manifest);
        replaced
    }

    /// Those that a contest wrote, among these of the folder's files and folders.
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
            shown(&self.path(name))
        )
    }
}

impl Drop for Tidier {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.folder.join(STAGE));
        if !self.has_results && fs::remove_file(self.folder.join(MANIFEST)).is_ok() && self.is_new {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}
