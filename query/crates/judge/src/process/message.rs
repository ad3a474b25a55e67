//! What the grader asks of a warden, and what it hears back.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The most bytes that a command may print on standard output.
pub const OUTPUT_LIMIT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeLimit {
    Wall(Duration),
    Cpu(Duration),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    pub time: TimeLimit,
    /// Resident bytes. A command that has such a limit is a stranger's: it also gets as much stack,
    /// a bare environment, and limits on its files and processes.
    pub memory: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub struct Job {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// The file on standard input, if any.
    pub input: Option<PathBuf>,
    pub limits: Limits,
    /// All that it may read, beside its own folder. Without this, it is not confined.
    pub readable: Option<Vec<PathBuf>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Success,
    /// It crashed, or exited with a code other than 0.
    Failure,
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

const ENDINGS: [Ending; 10] = {
    use Ending::*;
    [
        Success,
        Failure,
        CannotStart,
        OutOfTime,
        Idle,
        OutOfMemory,
        TooMuchOutput,
        TooLargeAFile,
        TooManyProcesses,
        Interrupted,
    ]
};

#[derive(Debug, PartialEq)]
pub struct Report {
    pub ending: Ending,
    /// The exit status, or why it could not start.
    pub status: String,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
    /// Whether it ran out of wall time while its warden was not looking.
    pub was_stalled: bool,
    pub output: Vec<u8>,
    /// Standard error, without its middle if that is long.
    pub errors: Vec<u8>,
}

impl Job {
    /// One word of numbers, the input, what is readable, and the command.
    pub(super) fn to_words(&self) -> Vec<OsString> {
        let (is_cpu, time) = match self.limits.time {
            TimeLimit::Wall(time) => (0, time),
            TimeLimit::Cpu(time) => (1, time),
        };
        let readable = self.readable.iter().flatten();
        let (memory, paths) = (self.limits.memory.unwrap_or(0), readable.clone().count());
        let numbers =
            format!("{is_cpu} {} {} {memory} {paths}", time.as_secs(), time.subsec_nanos());
        let start = [numbers.into(), self.input.clone().unwrap_or_default().into()];
        start.into_iter().chain(readable.map(OsString::from)).chain(self.words.clone()).collect()
    }

    pub(super) fn from_words(mut words: impl Iterator<Item = OsString>) -> Option<Self> {
        let [is_cpu, seconds, nanos, memory, paths] = numbers(words.next()?.as_encoded_bytes())?;
        let time = Duration::from_secs(seconds).checked_add(Duration::from_nanos(nanos))?;
        let time = if is_cpu == 1 { TimeLimit::Cpu(time) } else { TimeLimit::Wall(time) };
        Some(Self {
            limits: Limits { time, memory: (memory > 0).then_some(memory) },
            input: words.next().filter(|path| !path.is_empty()).map(PathBuf::from),
            readable: (paths > 0)
                .then(|| words.by_ref().take(paths as usize).map(PathBuf::from).collect()),
            words: Some(Vec::from_iter(words)).filter(|words| !words.is_empty())?,
        })
    }
}

impl Report {
    /// A line of numbers, a line with the status, the output and the errors.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let Self { ending, status, cpu, wall, memory, was_stalled, output, errors } = self;
        let (ending, stalled) = (*ending as u8, u8::from(*was_stalled));
        let (cpu, wall, len) = (cpu.as_micros(), wall.as_micros(), output.len());
        let lines = format!(
            "{ending} {cpu} {wall} {memory} {stalled} {len}\n{}\n",
            status.replace('\n', " ")
        );
        [lines.as_bytes(), output, errors].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
        let [ending, cpu, wall, memory, stalled, len] = numbers(parts.next()?)?;
        let status = String::from_utf8_lossy(parts.next()?).into();
        let (output, errors) = parts.next()?.split_at_checked(len as usize)?;
        Some(Self {
            ending: *ENDINGS.get(ending as usize)?,
            status,
            cpu: Duration::from_micros(cpu),
            wall: Duration::from_micros(wall),
            memory,
            was_stalled: stalled == 1,
            output: output.into(),
            errors: errors.into(),
        })
    }
}

fn numbers<const N: usize>(line: &[u8]) -> Option<[u64; N]> {
    let numbers = str::from_utf8(line).ok()?.split(' ').map(|word| word.parse().ok());
    numbers.collect::<Option<Vec<u64>>>()?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_come_back() {
        for (time, memory) in [
            (TimeLimit::Wall(Duration::MAX), None),
            (TimeLimit::Cpu(Duration::from_millis(1500)), Some(7)),
        ] {
            let (input, readable) =
                (memory.map(|_| "in put".into()), memory.map(|_| vec!["/a".into(), "-b".into()]));
            let job = Job {
                words: vec!["sh".into(), "".into()],
                input,
                limits: Limits { time, memory },
                readable,
            };
            assert_eq!(Job::from_words(job.to_words().into_iter()), Some(job));
        }
        for ending in ENDINGS {
            let (cpu, wall, output, errors) =
                (Duration::from_micros(1), Duration::ZERO, b"1\n2\n".into(), b"\n\xFF".into());
            let report = Report {
                ending,
                status: "a b".into(),
                cpu,
                wall,
                memory: 9,
                was_stalled: true,
                output,
                errors,
            };
            assert_eq!(Report::from_bytes(&report.to_bytes()), Some(report));
        }
    }
}
