//! Turns the report on a compiler or a program into a verdict.

use std::time::Duration;

use bubble_input::excerpt;

use super::code::Verdict;
use super::evidence::Evidence;
use super::explanations::explain;
use super::message::OwnNames;
use super::reply::{Blanks, Reply};
use super::trace::Trace;
use crate::mistakes::LastNumber;
use crate::process::{Ending, Limits, Report, TimeLimit};
use crate::source::{Language, Submission};
use crate::text;

/// The most letters in a reason, and of an output on a page.
const LONGEST_REASON: usize = 300;
const LONGEST_PRINTOUT: usize = 600;
/// The most bytes that are kept of a compiler's standard output, or decoded of a program's.
const OUTPUT_READ: usize = 4 << 10;

/// Its texts are safe to show.
#[derive(Clone)]
pub struct Run {
    pub verdict: Verdict,
    /// What happened, in one line.
    pub reason: String,
    /// What that means, and what to fix, in one sentence.
    pub explanation: String,
    /// What the compiler printed, or the program on standard error.
    pub message: String,
    /// The start of the output, in one line.
    pub output: String,
    /// More of it, in its own lines.
    pub printout: String,
    pub last_number: Option<LastNumber>,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
}

/// What is known of a program from its sources. Of a ready-made command, nothing is.
#[derive(Default)]
pub struct Background {
    language: Option<Language>,
    names: OwnNames,
    /// In lower case and without blanks.
    source: String,
    warnings: String,
}

/// What a run was held to.
pub struct Setting {
    pub limits: Limits,
    pub truth: i64,
    /// Whether the test was in files too.
    pub file_io: bool,
}

impl Background {
    pub fn new(submission: &Submission, names: OwnNames, warnings: &[u8]) -> Self {
        Self {
            language: Some(submission.language),
            source: submission.searchable_text().to_lowercase().split_whitespace().collect(),
            warnings: names.clean(warnings),
            names,
        }
    }
}

impl Run {
    pub fn without_running(verdict: Verdict, reason: String) -> Self {
        Self {
            verdict,
            explanation: explain(&Evidence::of_cause(verdict, &reason)),
            reason,
            message: String::new(),
            output: String::new(),
            printout: String::new(),
            last_number: None,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
        }
    }

    /// The failure of a compiler that made no program.
    pub(crate) fn of_a_compiler(report: &Report, names: &OwnNames) -> Self {
        let message = names.clean(&[start_of(&report.output), &report.errors].concat());
        let reason = match report.ending {
            Ending::Success => "the compiler made no program",
            Ending::OutOfTime | Ending::Idle => "the compiler ran out of time",
            Ending::OutOfMemory => "the compiler ran out of memory",
            _ => first_error(&message).unwrap_or(&report.status),
        };
        let reason = text::shortened(reason, LONGEST_REASON);
        Self { message, ..Self::without_running(Verdict::CompileError, reason) }
    }

    pub(crate) fn of_a_program(report: &Report, setting: &Setting, program: &Background) -> Self {
        let message = program.names.clean(&report.errors);
        let output = text::decode(start_of(report.output.trim_ascii()));
        let trace = Trace { message: &message, language: program.language };
        let (verdict, reason) = match report.ending {
            Ending::Success => of_an_ended_run(report, &output, setting, &trace),
            Ending::Failure => of_a_crash(&report.status, setting.limits, &trace),
            _ => of_a_stopped_run(report, setting.limits),
        };
        let explanation = explain(&Evidence {
            verdict,
            ending: report.ending,
            cause: &reason,
            output: &output,
            source: &program.source,
            warnings: &program.warnings,
            has_deep_stack: setting.limits.memory.is_some_and(|limit| report.stack > limit / 4),
            ignored_input: !report.read_input && !setting.file_io,
        });
        Self {
            verdict,
            reason,
            explanation,
            message,
            output: excerpt(output.as_bytes()),
            printout: text::lines(&text::shortened(&output, LONGEST_PRINTOUT)),
            last_number: LastNumber::of(&report.output),
            cpu: report.cpu,
            wall: report.wall,
            memory: report.memory,
        }
    }
}

fn start_of(output: &[u8]) -> &[u8] {
    &output[..output.len().min(OUTPUT_READ)]
}

/// The lines that quote the source are indented, and may hold any word.
fn first_error(message: &str) -> Option<&str> {
    let is_error = |line: &&str| {
        let line = line.to_lowercase();
        let signs = ["error:", "fatal:", "undefined reference", "multiple definition"];
        !line.starts_with(' ') && signs.iter().any(|sign| line.contains(sign))
    };
    message.lines().find(is_error).or(message.lines().next())
}

/// It exited with code 0. `output` is decoded.
fn of_an_ended_run(
    report: &Report,
    output: &str,
    setting: &Setting,
    trace: &Trace,
) -> (Verdict, String) {
    let judge = |output: &[u8]| {
        Reply::read(output, Blanks::TESTLIB).expect("memory can be read").judge(setting.truth)
    };
    let (verdict, reason) = judge(&report.output);
    if trace.shows_a_dead_thread(verdict == Verdict::Accepted) {
        return of_a_crash("a thread died", setting.limits, trace);
    }
    // The bytes decide. The reason quotes them in their own letters, where that comes to the same.
    match judge(output.as_bytes()) {
        (same, readable) if same == verdict && report.output.len() <= OUTPUT_READ => {
            (verdict, readable)
        }
        _ => (verdict, reason),
    }
}

fn of_a_crash(status: &str, limits: Limits, trace: &Trace) -> (Verdict, String) {
    let cause = text::shortened(trace.cause(), LONGEST_REASON);
    match limits.memory {
        Some(limit) if trace.shows_refused_memory() => {
            (Verdict::MemoryLimit, format!("asked for more than {} MB of memory", limit >> 20))
        }
        Some(_) if trace.shows_too_large_a_file() => too_large_a_file(),
        _ if let Some(place) = trace.place_of_syntax_error() => {
            (Verdict::CompileError, format!("{place}: {cause}"))
        }
        _ if cause.is_empty() => (Verdict::RuntimeError, status.into()),
        _ => (Verdict::RuntimeError, format!("{status}; {cause}")),
    }
}

fn of_a_stopped_run(report: &Report, limits: Limits) -> (Verdict, String) {
    match (report.ending, limits.time) {
        (Ending::OutOfTime, TimeLimit::Wall(time)) => {
            (Verdict::TimeLimit, format!("still running after {} s", time.as_secs_f64()))
        }
        (Ending::OutOfTime, TimeLimit::Cpu(time)) => {
            (Verdict::TimeLimit, format!("used more than {} s of CPU time", time.as_secs_f64()))
        }
        (Ending::Idle, _) => {
            let seconds = report.wall.as_secs();
            (Verdict::TimeLimit, format!("still waiting for something after {seconds} s"))
        }
        (Ending::OutOfMemory, _) => {
            let megabytes = limits.memory.unwrap_or(0) >> 20;
            (Verdict::MemoryLimit, format!("used more than {megabytes} MB of memory"))
        }
        (Ending::TooMuchOutput, _) => (Verdict::OutputLimit, "printed more than 1 MiB".into()),
        (Ending::TooLargeAFile, _) => too_large_a_file(),
        (Ending::TooManyProcesses, _) => {
            (Verdict::RuntimeError, "started too many processes".into())
        }
        _ => (Verdict::RuntimeError, format!("cannot start: {}", report.status)),
    }
}

fn too_large_a_file() -> (Verdict, String) {
    (Verdict::OutputLimit, "wrote too large a file".into())
}
