//! A command's standard input, and whether the command read it.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::time::SystemTime;

use crate::message::Word;

pub struct Input {
    pub file: File,
    /// Whether its time of access was set back to 1970, so that any read will move it.
    is_backdated: bool,
}

impl Input {
    pub fn open(path: &Word) -> io::Result<Self> {
        let file = File::open(path.text())?;
        // Only on Linux does a program that opens `/dev/stdin` get a position of its own.
        let is_backdated = cfg!(target_os = "linux")
            && file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH)).is_ok()
            && !was_accessed(&file)?;
        Ok(Self { file, is_backdated })
    }

    /// The command's copy of the file shares its position with this one.
    pub fn was_read(mut self) -> io::Result<bool> {
        Ok(self.file.stream_position()? > 0 || self.is_backdated && was_accessed(&self.file)?)
    }
}

fn was_accessed(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.accessed()? != SystemTime::UNIX_EPOCH)
}
