//! The folder of results. New files are staged in it, and take the old ones' place only at the end.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bubble_input::shown;
use walkdir::WalkDir;

pub const STANDINGS: &str = "standings.csv";
pub const RUNS: &str = "runs.csv";
pub const INDEX: &str = "index.html";
pub const PAGES: &str = "contestants";
pub const TESTS: &str = "tests";

/// Lists the files that a contest has written, one a line. No others are ever replaced or removed.
const MANIFEST: &str = ".contest-files";
const STAGE: &str = ".contest-partial";

pub(super) fn is_results_folder(folder: &Path) -> bool {
    folder.join(MANIFEST).is_file() && folder.join(STANDINGS).is_file()
}

/// Dropping it clears away what was staged.
pub struct Results {
    folder: PathBuf,
    /// Locked, so that two contests do not write at once.
    manifest: Option<File>,
    own: BTreeSet<String>,
    is_new: bool,
}

impl Results {
    /// Fails at once if a sheet or the index would overwrite a file that no contest wrote.
    pub fn claim(folder: &Path) -> Result<Self> {
        let is_new = !folder.exists();
        let opened = fs::create_dir_all(folder).and_then(|()| {
            File::options()
                .read(true)
                .write(true)
                .create(true)
                .truncate(false)
                .open(folder.join(MANIFEST))
        });
        let mut manifest = opened.with_context(|| format!("cannot write in {}", shown(folder)))?;
        // Some file systems have no locks.
        if let Err(TryLockError::WouldBlock) = manifest.try_lock() {
            bail!("{}: another contest is being graded into it", shown(folder));
        }
        let mut listed = String::new();
        manifest.read_to_string(&mut listed)?;
        let results = Self {
            folder: folder.into(),
            manifest: Some(manifest),
            own: listed.lines().map(String::from).collect(),
            is_new,
        };
        let _ = fs::remove_dir_all(results.staged(""));
        [STANDINGS, RUNS, INDEX]
            .into_iter()
            .try_for_each(|name| results.ensure_free(Path::new(name)))?;
        Ok(results)
    }

    /// Where a result will be.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(name)
    }

    pub fn staged(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.join(STAGE).join(name)
    }

    /// Stages a file that `write` fills.
    pub fn stage(
        &self,
        name: impl AsRef<Path>,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> Result<()> {
        let path = self.staged(name);
        let created = fs::create_dir_all(path.parent().expect("it is in the stage"))
            .and_then(|()| File::create(&path));
        created
            .and_then(|mut file| write(&mut file))
            .with_context(|| format!("cannot write {}", shown(&path)))
    }

    /// Fails unless a file may be put there.
    pub fn ensure_free(&self, name: &Path) -> Result<()> {
        let is_taken = self.path(name).symlink_metadata().is_ok() && !self.own.contains(&key(name));
        let in_the_way = name
            .ancestors()
            .skip(1)
            .map(|folder| self.path(folder))
            .find(|folder| folder.exists() && !folder.is_dir());
        match in_the_way.or(is_taken.then(|| self.path(name))) {
            Some(path) => bail!(
                "{}: no contest wrote this file, so it is not replaced; move it, or give another --out",
                shown(&path)
            ),
            None => Ok(()),
        }
    }

    /// Fails unless the tests that are there may make way for others.
    pub fn ensure_tests_are_own(&self) -> Result<()> {
        files_in(&self.folder, TESTS).iter().try_for_each(|name| self.ensure_free(name))
    }

    /// Puts the staged files in place, and removes the pages and tests that they outdate.
    pub fn commit(mut self) -> Result<()> {
        let new = files_in(&self.staged(""), "");
        new.iter().try_for_each(|name| self.ensure_free(name))?;
        let renewed = [PAGES, TESTS].into_iter().filter(|folder| self.staged(folder).exists());
        let old = renewed
            .flat_map(|folder| files_in(&self.folder, folder))
            .filter(|name| self.own.contains(&key(name)));
        let old = Vec::from_iter(old);

        // The list always covers both, so that a crash in between leaves nothing unowned.
        self.own.extend(new.iter().map(|name| key(name)));
        let mut moved = self.save_manifest();
        moved =
            moved.and_then(|()| old.iter().try_for_each(|name| fs::remove_file(self.path(name))));
        for name in &new {
            let target = self.path(name);
            moved = moved
                .and_then(|()| fs::create_dir_all(target.parent().expect("it is in the folder")));
            moved = moved.and_then(|()| fs::rename(self.staged(name), target));
        }
        for name in old.iter().filter(|name| !self.folder.join(name).exists()) {
            self.own.remove(&key(name));
        }
        moved
            .and_then(|()| self.save_manifest())
            .with_context(|| format!("cannot write in {}", shown(&self.folder)))
    }

    fn save_manifest(&mut self) -> io::Result<()> {
        let text: String = self.own.iter().map(|name| format!("{name}\n")).collect();
        let manifest = self.manifest.as_mut().expect("it is open until the end");
        manifest.rewind()?;
        manifest.write_all(text.as_bytes())?;
        manifest.set_len(text.len() as u64)
    }
}

impl Drop for Results {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.staged(""));
        // Windows keeps a folder while a file in it is open.
        self.manifest = None;
        if self.own.is_empty() && fs::remove_file(self.path(MANIFEST)).is_ok() && self.is_new {
            let _ = fs::remove_dir(&self.folder);
        }
    }
}

/// A file's line in the manifest, the same on every system.
fn key(name: &Path) -> String {
    Vec::from_iter(name.iter().map(|part| shown(Path::new(part)))).join("/")
}

/// The names under `root` of all but folders in one of its folders.
fn files_in(root: &Path, folder: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(root.join(folder))
        .into_iter()
        .flatten()
        .filter(|entry| !entry.file_type().is_dir());
    entries.filter_map(|entry| Some(entry.path().strip_prefix(root).ok()?.into())).collect()
}
