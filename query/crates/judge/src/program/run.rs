//! The verdict on one run, and its reason.

use std::time::Duration;

use bubble_input::{excerpt, printable};

use crate::mistakes::LastNumber;
use crate::process::{Ending, Limits, Report, TimeLimit};
use crate::verdict::{Blanks, Reply, Verdict};

/// What programs say when they are refused memory.
const OUT_OF_MEMORY: [&str; 3] = ["java.lang.OutOfMemoryError", "std::bad_alloc", "MemoryError"];
const LONGEST_REASON: usize = 300;

/// Its texts are safe to show.
#[derive(Clone)]
pub struct Run {
    pub verdict: Verdict,
    /// One line.
    pub reason: String,
    /// What the compiler printed, or the program on standard error.
    pub message: String,
    /// The start of the output.
    pub output: String,
    /// The last number in the output.
    pub number: Option<LastNumber>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
}

impl Run {
    pub fn without_running(verdict: Verdict, reason: String) -> Self {
        let (message, output, number, cpu, wall, memory) = Default::default();
        Self { verdict, reason, message, output, number, cpu, wall, memory }
    }

    pub(crate) fn of_a_compiler(report: &Report) -> Self {
        let message = printable_lines(
            &[&report.output[..report.output.len().min(4096)], &report.errors].concat(),
        );
        let is_error = |line: &&str| {
            ["error", "fatal", "undefined reference"]
                .iter()
                .any(|word| line.to_lowercase().contains(word))
        };
        let reason = match report.ending {
            Ending::Success => "the compiler made no program",
            Ending::OutOfTime | Ending::Idle => "the compiler ran out of time",
            Ending::OutOfMemory => "the compiler ran out of memory",
            _ => {
                message.lines().find(is_error).or(message.lines().next()).unwrap_or(&report.status)
            }
        };
        Self {
            message: message.clone(),
            ..Self::without_running(Verdict::CompileError, shortened(reason))
        }
    }

    pub(super) fn of_a_program(report: &Report, limits: Limits, truth: i64) -> Self {
        let reply = Reply::read(&report.output[..], Blanks::TESTLIB).expect("memory can be read");
        let message = printable_lines(&report.errors);
        // A trace of calls is indented, and the cause is not.
        let last_words = message
            .lines()
            .rfind(|line| !line.starts_with(' ') && !line.is_empty())
            .unwrap_or_default();
        let was_refused =
            limits.memory.is_some() && OUT_OF_MEMORY.iter().any(|words| last_words.contains(words));
        let megabytes = limits.memory.unwrap_or(0) >> 20;
        let (verdict, reason) = match (report.ending, limits.time) {
            (Ending::Success, _) => reply.judge(truth),
            (Ending::OutOfTime, TimeLimit::Wall(time)) => {
                (Verdict::TimeLimit, format!("still running after {} s", time.as_secs_f64()))
            }
            (Ending::OutOfTime, TimeLimit::Cpu(time)) => {
                (Verdict::TimeLimit, format!("used more than {} s of CPU time", time.as_secs_f64()))
            }
            (Ending::Idle, _) => (
                Verdict::TimeLimit,
                format!("still waiting for something after {} s", report.wall.as_secs()),
            ),
            (Ending::OutOfMemory, _) => {
                (Verdict::MemoryLimit, format!("used more than {megabytes} MB of memory"))
            }
            (Ending::Failure, _) if was_refused => {
                (Verdict::MemoryLimit, format!("asked for more than {megabytes} MB of memory"))
            }
            (Ending::TooMuchOutput, _) => (Verdict::OutputLimit, "printed more than 1 MiB".into()),
            (Ending::TooLargeAFile, _) => (Verdict::OutputLimit, "wrote too large a file".into()),
            (Ending::TooManyProcesses, _) => {
                (Verdict::RuntimeError, "started too many processes".into())
            }
            (Ending::CannotStart, _) => {
                (Verdict::RuntimeError, format!("cannot start: {}", report.status))
            }
            _ if last_words.is_empty() => (Verdict::RuntimeError, report.status.clone()),
            _ => (Verdict::RuntimeError, format!("{}; {}", report.status, shortened(last_words))),
        };
        Self {
            verdict,
            reason,
            message,
            output: excerpt(report.output.trim_ascii()),
            number: LastNumber::of(&report.output),
            cpu: report.cpu,
            wall: report.wall,
            memory: report.memory,
        }
    }
}

/// Untrusted text that keeps its lines.
pub(crate) fn printable_lines(text: &[u8]) -> String {
    let lines = text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| {
        Vec::from_iter(line.trim_ascii_end().split(|&byte| byte == b'\t').map(printable))
            .join("    ")
    });
    Vec::from_iter(lines).join("\n")
}

fn shortened(line: &str) -> String {
    line.char_indices()
        .nth(LONGEST_REASON)
        .map_or_else(|| line.into(), |(end, _)| format!("{}...", &line[..end]))
}
