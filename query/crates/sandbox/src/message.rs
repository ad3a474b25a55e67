//! What the grader asks of a supervisor, and what it hears back.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::time::Duration;

use bincode::{Decode, Encode};

/// The most bytes that a command may print on standard output.
pub const OUTPUT_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum TimeLimit {
    Wall(Duration),
    Cpu(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub enum Trust {
    /// The user's own command, which runs as it would in their shell.
    Own,
    /// A student's program, or a compiler on their source. It gets so many resident bytes, so many
    /// bytes of stack, a bare environment, and limits on its files and processes.
    Stranger { memory: u64, stack: u64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
pub struct Limits {
    pub time: TimeLimit,
    pub trust: Trust,
}

/// An argument or a path. It need not be UTF-8, which bincode asks of a `PathBuf`.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Word(#[cfg(unix)] Vec<u8>, #[cfg(windows)] Vec<u16>);

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Job {
    /// The program and its arguments.
    pub words: Vec<Word>,
    /// The file on standard input, if any.
    pub input: Option<Word>,
    pub limits: Limits,
    /// All that it may read, beside its own folder. Without this, it is not confined.
    pub readable: Option<Vec<Word>>,
    /// Folders whose names it may see, as Python must to find a module. These paths hold no links.
    pub listable: Vec<Word>,
    /// Folders beside its own that it may also write in, such as a compiler's cache.
    pub writable: Vec<Word>,
    /// Variables that it gets beside those of its environment.
    pub variables: Vec<(String, Word)>,
    /// Whether it needs a `/dev/shm` to write in when it is confined.
    pub shares_memory: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
pub enum Ending {
    Success,
    /// It crashed, or exited with a code other than 0.
    Failure,
    #[default]
    CannotStart,
    OutOfTime,
    /// Under a limit on CPU time, it did little but wait.
    Idle,
    OutOfMemory,
    TooMuchOutput,
    TooLargeAFile,
    TooManyProcesses,
    Interrupted,
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Report {
    pub ending: Ending,
    /// The exit status, or why it could not start.
    pub status: String,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
    /// The largest stack that was seen, in bytes. Only Linux tells.
    pub stack: u64,
    /// Whether it read any of its standard input.
    pub read_input: bool,
    /// Whether it ran out of wall time while its supervisor was suspended.
    pub was_stalled: bool,
    /// Whether it [shares memory](Job::shares_memory), and the confinement could give it no `/dev/shm`.
    pub lacked_shared_memory: bool,
    pub output: Vec<u8>,
    /// Standard error, without its middle if that is long.
    pub errors: Vec<u8>,
}

pub(super) fn encode(message: &impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(message, bincode::config::standard()).expect("memory can be written")
}

pub(super) fn decode<T: Decode<()>>(stream: &mut impl Read) -> Option<T> {
    bincode::decode_from_std_read(stream, bincode::config::standard()).ok()
}

impl Trust {
    /// A stranger's command with no limit on memory. Its stack still needs an end.
    pub const ANY_MEMORY: Self = Self::Stranger { memory: u64::MAX, stack: 256 << 20 };
}

impl Limits {
    pub fn memory(self) -> Option<u64> {
        match self.trust {
            Trust::Own => None,
            Trust::Stranger { memory, .. } => Some(memory),
        }
    }
}

impl Job {
    pub fn new(command: &[OsString], limits: Limits) -> Self {
        let words = command.iter().map(Word::new).collect();
        Self {
            words,
            input: None,
            limits,
            readable: None,
            listable: Vec::new(),
            writable: Vec::new(),
            variables: Vec::new(),
            shares_memory: false,
        }
    }
}

impl Word {
    pub fn new(text: impl AsRef<OsStr>) -> Self {
        #[cfg(unix)]
        return Self(text.as_ref().as_encoded_bytes().into());
        #[cfg(windows)]
        return Self(std::os::windows::ffi::OsStrExt::encode_wide(text.as_ref()).collect());
    }

    pub(super) fn text(&self) -> OsString {
        #[cfg(unix)]
        return std::os::unix::ffi::OsStringExt::from_vec(self.0.clone());
        #[cfg(windows)]
        return std::os::windows::ffi::OsStringExt::from_wide(&self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_comes_back_whole_or_not_at_all() {
        let job = Job {
            words: ["задача", ""].map(Word::new).into(),
            input: None,
            limits: Limits {
                time: TimeLimit::Wall(Duration::MAX),
                trust: Trust::Stranger { memory: 7, stack: 8 },
            },
            readable: Some(vec![Word(vec![0xFF])]),
            listable: Vec::new(),
            writable: Vec::new(),
            variables: vec![("NAME".into(), Word::new("value"))],
            shares_memory: true,
        };
        let bytes = encode(&job);
        assert_eq!(job.words[0].text(), "задача");
        assert_eq!(decode::<Job>(&mut &bytes[..bytes.len() - 1]), None);
        assert_eq!(decode(&mut &bytes[..]), Some(job));
    }
}
