//! What belongs to a run: the files in its folders, and its processes.

use std::os::fd::{AsRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::{env, fs, io, iter};

use rustix::fs::{Mode, OFlags};
use rustix::io::Errno;
use rustix::process::getpid;

use crate::message::Job;
use crate::proc::number_in_status;

/// No line of parents is longer, as a run has fewer processes.
const MOST_ANCESTORS: usize = 256;

pub struct Own {
    /// Where it may write. These paths hold no links.
    pub folders: Vec<PathBuf>,
    /// See [`Job::listable`].
    pub listable: Vec<PathBuf>,
}

/// A file that stays the same one, whatever is renamed or linked meanwhile.
pub struct Held(OwnedFd);

impl Own {
    pub fn new(job: &Job) -> io::Result<Self> {
        let others = job.writable.iter().filter_map(|path| fs::canonicalize(path.text()).ok());
        Ok(Self {
            folders: iter::once(env::current_dir()?).chain(others).collect(),
            listable: job.listable.iter().map(|path| path.text().into()).collect(),
        })
    }

    /// The file at this path, if it really lies in one of the folders. Landlock keeps a command
    /// from moving or linking other files into those.
    pub fn file(&self, path: &Path, follows_link: bool) -> io::Result<Held> {
        let flags = if follows_link { OFlags::PATH } else { OFlags::PATH | OFlags::NOFOLLOW };
        let file = Held(rustix::fs::open(path, flags, Mode::empty())?);
        let real = fs::read_link(file.path())?;
        let is_own = self.folders.iter().any(|folder| real.starts_with(folder));
        if is_own { Ok(file) } else { Err(Errno::ACCESS.into()) }
    }

    /// Whether this process or thread descends from the supervisor, which adopts the orphans.
    pub fn has_process(&self, id: i32) -> bool {
        let parent = |&id: &i32| number_in_status(id, "PPid:");
        let mut ancestors = iter::successors(parent(&id), parent).take(MOST_ANCESTORS);
        ancestors.any(|ancestor| ancestor == getpid().as_raw_pid())
    }
}

impl Held {
    pub fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.0.as_raw_fd()).into()
    }
}
