//! The list of the files that a contest has written, one a line. No others are replaced or removed.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use bubble_text::shown;

use crate::layout::MANIFEST;

pub struct Manifest {
    /// Locked, so that two contests do not write at once.
    file: File,
    lines: BTreeSet<String>,
}

impl Manifest {
    /// Makes the folder and the list if they are not there.
    pub fn lock(folder: &Path) -> Result<Self> {
        let complaint = || format!("cannot write in {}", shown(folder));
        fs::create_dir_all(folder).with_context(complaint)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let mut file = options.open(folder.join(MANIFEST)).with_context(complaint)?;
        // Some file systems have no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!(
                "{}: another contest is being graded into it; wait for that, or give another --out",
                shown(folder)
            );
        }
        let mut listed = Vec::new();
        file.read_to_end(&mut listed).with_context(complaint)?;
        let listed = String::from_utf8_lossy(&listed);
        let lines = listed.lines().filter(|line| !line.is_empty()).map(String::from).collect();
        Ok(Self { file, lines })
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn lists(&self, name: &Path) -> bool {
        self.lines.contains(&line(name))
    }

    /// It only appends, so a failure loses none of the earlier lines.
    pub fn add(&mut self, names: &[PathBuf]) -> io::Result<()> {
        let added =
            Vec::from_iter(names.iter().filter(|name| !self.lists(name)).map(|name| line(name)));
        let is_first = self.file.seek(SeekFrom::End(0))? == 0;
        // A kill may have left the last line without its end.
        let text = format!("{}{}\n", if is_first { "" } else { "\n" }, added.join("\n"));
        self.lines.extend(added);
        self.file.write_all(text.as_bytes())?;
        self.file.sync_all()
    }

    /// Lists only these.
    pub fn replace(&mut self, names: &[PathBuf]) -> io::Result<()> {
        self.lines = names.iter().map(|name| line(name)).collect();
        let text: String = self.lines.iter().map(|line| format!("{line}\n")).collect();
        self.file.rewind()?;
        self.file.write_all(text.as_bytes())?;
        self.file.set_len(text.len() as u64)
    }
}

/// Such as `tests/2048/01.in`, with the same slashes on every system.
pub fn line(name: &Path) -> String {
    Vec::from_iter(name.iter().map(|part| shown(Path::new(part)))).join("/")
}
