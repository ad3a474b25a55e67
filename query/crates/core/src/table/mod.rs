//! The precomputed table: its format, its checksums, and lookups in it.

mod bulk;
mod checked;
mod error;
mod fault;
mod format;
mod lookup;
mod packed;
mod places;
mod recount;
mod storage;
#[cfg(test)]
mod tests;
mod watch;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Level;

use self::bulk::BulkIndex;
use self::checked::CheckedFile;
pub use self::error::{AFTER_OVERWRITING, TableError, is_unmappable};
use self::fault::Fault;
#[cfg(feature = "testing")]
pub use self::format::reseal;
pub use self::format::{Contents, Counts, RunOf25, RunOf125, RunOf625, code, core_entry};
use self::format::{Header, Sections};
pub use self::places::{CHECKOUT_PATH, rebuild_command};
use self::storage::Storage;
use crate::bubble::key::RING_CLASSES;
use crate::bubble::{Answer, Board, MAX_CLICKS};
use crate::sieve::Sieve;

/// After this many lookups, the index for lookups in bulk repays the time that it takes to make.
/// And a disk reads the whole file in order about as soon as the scattered chunks of so many.
const BULK_AFTER: usize = 2048;

/// A table written by `build-tables`. Give it to a [`Solver`](crate::Solver) to get answers.
///
/// Opening reads only the header. Every other byte is checked against its checksum before an answer
/// depends on it.
pub struct Table {
    path: PathBuf,
    file: CheckedFile,
    header: Header,
    sections: Sections,
    /// The lookups until there were enough for bulk, and then the boards that came or are expected.
    lookups: AtomicUsize,
    is_spread: OnceLock<bool>,
    is_cold: OnceLock<bool>,
    bulk: OnceLock<BulkIndex>,
}

impl Table {
    /// Maps a table into memory. The file may then be renamed, deleted, or replaced by renaming
    /// another over it.
    ///
    /// If it is written in place, as by `cp`, every call from then on returns an error, and none
    /// returns a wrong answer. One thing is left to the caller: on Unix, a call that is running at the
    /// very moment when the file is cut short gets the signal SIGBUS, which ends the process unless
    /// it has a handler. A table [in memory](Self::from_bytes) is safe from that too.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, TableError> {
        let path = path.as_ref();
        let table = Storage::map(path).and_then(|bytes| Self::new(path, bytes));
        table.map_err(|fault| TableError { path: path.into(), fault })
    }

    /// Takes a table that is already in memory. Errors call it `name`.
    pub fn from_bytes(name: impl AsRef<Path>, bytes: Vec<u8>) -> Result<Self, TableError> {
        let path = name.as_ref();
        Self::new(path, Storage::Owned(bytes))
            .map_err(|fault| TableError { path: path.into(), fault })
    }

    fn new(path: &Path, bytes: Storage) -> Result<Self, Fault> {
        let header = Header::decode(&bytes)?;
        let sections = Sections::of(&header);
        let found = bytes.len() as u64;
        let expected = sections.file_size() as u64;
        if found < expected {
            return Err(Fault::CutShort { found, expected });
        }
        if found > expected {
            return Err(Fault::TooLong { found, expected });
        }
        Ok(Self {
            path: path.into(),
            file: CheckedFile::new(bytes, sections),
            lookups: AtomicUsize::new(0),
            is_spread: OnceLock::new(),
            is_cold: OnceLock::new(),
            bulk: OnceLock::new(),
            header,
            sections,
        })
    }

    /// Where `build-tables` puts the table by default: `bubble/bubble.tbl` in `$XDG_DATA_HOME`, or
    /// else in `~/.local/share`; on Windows, in `%LOCALAPPDATA%`. It is `None` for a user with none.
    pub fn user_path() -> Option<PathBuf> {
        places::user_path()
    }

    /// The path that the table was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The version of the file's format.
    pub fn format_version(&self) -> u32 {
        format::VERSION
    }

    /// The most clicks that the table knows about.
    pub fn depth(&self) -> u8 {
        self.header.depth
    }

    /// The file's size in bytes.
    pub fn size(&self) -> u64 {
        self.sections.file_size() as u64
    }

    /// The checksum that the header gives for the body.
    pub fn checksum(&self) -> u32 {
        self.header.checksum
    }

    /// The boards for each answer from 0 to 5, then those beyond the depth, as the header has them.
    pub fn counts(&self) -> [u64; 7] {
        self.header.counts
    }

    /// Checks every checksum, and recounts the boards per answer. They must be the header's and, if
    /// the table covers every board, the known ones.
    pub fn verify(&self) -> Result<(), TableError> {
        self.while_unchanged(|| {
            let checked: Result<(), _> =
                rayon::broadcast(|_| self.check_all().map(drop)).into_iter().collect();
            checked.and_then(|()| self.check_counts()).map_err(|fault| self.error(fault))
        })
    }

    /// What `read` makes of the table, unless the file has been written since it was opened. Every
    /// result that leaves this crate passes through here.
    pub(crate) fn while_unchanged<T>(
        &self,
        read: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        let confirm =
            || self.file.confirm_unchanged(self.header.checksum).map_err(|fault| self.error(fault));
        // Reading a file that has been cut short would raise SIGBUS.
        confirm()?;
        let result = read();
        confirm().and(result)
    }

    /// Whether every board is covered, to the puzzle's limit.
    pub(crate) fn is_complete(&self) -> bool {
        self.header.depth == MAX_CLICKS && self.sections.rings.len == RING_CLASSES
    }

    /// Each board's answer, or [`Answer::MORE`] if it lies beyond the depth, its ring is not there,
    /// or the sieve drops it.
    pub(crate) fn look_up(
        &self,
        boards: &[Board],
        sieve: Sieve,
    ) -> Result<Vec<Answer>, TableError> {
        let one_by_one = |&board: &Board| {
            if sieve.keeps(board) { self.look_up_one(board) } else { Ok(Answer::MORE) }
        };
        let answers = self.bulk_index(boards, sieve).and_then(|bulk| match bulk {
            Some(bulk) => bulk.look_up(Level::new(), &self.file, boards, sieve),
            None => boards.iter().map(one_by_one).collect(),
        });
        answers.map_err(|fault| self.error(fault))
    }

    /// Counts the lookups for these boards, and returns the index once there were enough to pay
    /// for it. It also checks the whole file, once that is faster than checking what is read.
    fn bulk_index(&self, boards: &[Board], sieve: Sieve) -> Result<Option<&BulkIndex>, Fault> {
        if self.lookups.load(Relaxed) < BULK_AFTER {
            let new = boards.iter().filter(|&&board| sieve.keeps(board)).take(BULK_AFTER).count();
            if self.lookups.fetch_add(new, Relaxed) + new < BULK_AFTER {
                return Ok(None);
            }
        }
        if boards.is_empty() || !BulkIndex::can_serve(&self.sections) {
            return Ok(None);
        }
        if !self.file.have_all_passed() && *self.is_cold.get_or_init(|| self.file.seems_cold()) {
            self.check_all()?;
        }
        let bulk = match self.bulk.get() {
            Some(bulk) => bulk,
            None => {
                let rings = self.rings()?;
                self.bulk.get_or_init(|| BulkIndex::new(&rings, self.sections))
            }
        };
        if !self.file.have_all_passed() && self.will_read_most_chunks(bulk, boards) {
            self.check_all()?;
        }
        Ok(Some(bulk))
    }

    /// Counts these boards, and guesses from the first of a long batch. A wrong guess costs only time.
    fn will_read_most_chunks(&self, bulk: &BulkIndex, boards: &[Board]) -> bool {
        let count = self.lookups.fetch_add(boards.len(), Relaxed) + boards.len();
        let is_spread = |sample| *self.is_spread.get_or_init(|| bulk.are_spread(sample));
        count >= self.long_batch() && boards.first_chunk().is_some_and(is_spread)
    }

    /// Two uniform boards for each chunk read most of them.
    fn long_batch(&self) -> usize {
        2 * self.sections.chunks
    }

    /// If so many boards make a long batch, the next lookups go as if they had come already.
    pub(crate) fn expect_boards(&self, boards: usize) {
        if boards >= self.long_batch() {
            self.lookups.fetch_add(boards, Relaxed);
        }
    }

    /// The error for answers that cannot all be right, whatever the checksums say.
    pub(crate) fn contradiction(&self) -> TableError {
        self.error(Fault::Contradiction)
    }

    fn check_all(&self) -> Result<&[u8], Fault> {
        self.file.check_all(self.header.checksum)
    }

    fn error(&self, fault: Fault) -> TableError {
        TableError { path: self.path.clone(), fault }
    }
}

/// What the table itself says of each board, with no search to fill its gaps.
#[cfg(feature = "testing")]
pub fn stored_answers(table: &Table, boards: &[Board]) -> Result<Vec<Answer>, TableError> {
    table.look_up(boards, Sieve::KEEP_ALL)
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("path", &self.path).field("header", &self.header).finish()
    }
}
