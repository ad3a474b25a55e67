//! Turns the report on a compiler or a program into a verdict.

use std::time::Duration;

use bubble_input::excerpt;

use super::code::Verdict;
use super::diagnostics::first_error;
use super::evidence::{Code, Evidence};
use super::explanations::explain;
use super::message::OwnNames;
use super::reason::Reason;
use super::reply::{Blanks, Reply};
use super::trace::Trace;
use crate::locale::{Sentence, sentence};
use crate::mistakes::LastNumber;
use crate::process::{Ending, Limits, Report, TimeLimit};
use crate::source::Submission;
use crate::text;

/// The most letters in a reason, and of an output on a page.
const LONGEST_REASON: usize = 300;
const LONGEST_PRINTOUT: usize = 600;
/// The most bytes that are kept of a compiler's standard output, or decoded of a program's.
const OUTPUT_READ: usize = 4 << 10;

const LARGE_FILE: Sentence = sentence!("wrote too large a file");

/// Its texts are safe to show.
#[derive(Clone)]
pub struct Run {
    pub verdict: Verdict,
    pub reason: Reason,
    /// What that means, and what to fix, in one sentence.
    pub explanation: Sentence,
    /// What the compiler printed, or the program on standard error.
    pub message: String,
    /// The start of the output, in one line.
    pub output: String,
    /// More of it, in its own lines.
    pub printout: String,
    pub last_number: Option<LastNumber>,
    /// Whether it read any of its standard input.
    pub read_input: bool,
    pub cpu: Duration,
    pub wall: Duration,
    /// The peak, in resident bytes.
    pub memory: u64,
}

/// What is known of a program from its sources. Of a ready-made command, nothing is.
#[derive(Default)]
pub struct ProgramText {
    code: Code,
    names: OwnNames,
    /// What the compiler said, though it made a program.
    pub warnings: String,
}

/// What a run was held to.
pub struct Setting {
    pub limits: Limits,
    pub truth: i64,
    /// Whether the test was in files too.
    pub file_io: bool,
}

impl ProgramText {
    pub fn new(submission: &Submission, names: OwnNames) -> Self {
        Self { code: Code::of(submission), names, warnings: String::new() }
    }

    pub fn warned(self, warnings: &[u8]) -> Self {
        Self { warnings: self.names.clean(warnings), ..self }
    }
}

impl Run {
    /// For a source that cannot be read (`RE`), or that is past a limit of size (`CE`).
    pub fn without_running(verdict: Verdict, reason: impl Into<Reason>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
            explanation: explain(&Evidence::new(verdict, &Code::default())),
            message: String::new(),
            output: String::new(),
            printout: String::new(),
            last_number: None,
            read_input: false,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
        }
    }

    /// The failure of a compiler that made no program.
    pub(crate) fn of_a_compiler(report: &Report, program: &ProgramText) -> Self {
        let message = program.names.clean(&[start_of(&report.output), &report.errors].concat());
        let (line, error) = first_error(&message).unzip();
        let reason: Reason = match report.ending {
            Ending::Success => sentence!("the compiler made no program").into(),
            Ending::OutOfTime | Ending::Idle => sentence!("the compiler ran out of time").into(),
            Ending::OutOfMemory => sentence!("the compiler ran out of memory").into(),
            _ => {
                let line = line.or(message.lines().next()).unwrap_or(&report.status);
                text::shortened(line, LONGEST_REASON).into()
            }
        };
        let explanation = explain(&Evidence {
            ending: report.ending,
            error: &plain_quotes(error.unwrap_or_default()),
            ..Evidence::new(Verdict::CompileError, &program.code)
        });
        Self { explanation, message, ..Self::without_running(Verdict::CompileError, reason) }
    }

    pub(crate) fn of_a_program(report: &Report, setting: &Setting, program: &ProgramText) -> Self {
        let code = &program.code;
        let message = program.names.clean(&report.errors);
        let output = program.names.decoder.decode(start_of(report.output.trim_ascii()));
        let trace = Trace { message: &message, status: &report.status, language: code.language };
        let (verdict, reason) = match report.ending {
            Ending::Success => of_an_ended_run(report, &output, setting, &trace),
            Ending::Failure => of_a_crash(report, setting.limits, &trace),
            _ => {
                let (verdict, reason) = of_a_stopped_run(report, setting.limits);
                (verdict, reason.into())
            }
        };
        let explanation = explain(&Evidence {
            verdict,
            code,
            ending: report.ending,
            status: &report.status,
            error: &plain_quotes(trace.error().unwrap_or_default()),
            output: &output,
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
            read_input: report.read_input,
            cpu: report.cpu,
            wall: report.wall,
            memory: report.memory,
        }
    }
}

fn start_of(output: &[u8]) -> &[u8] {
    &output[..output.len().min(OUTPUT_READ)]
}

/// Tools quote a name as ‘x’, `x' or "x", and the rules as 'x'.
fn plain_quotes(words: &str) -> String {
    words.replace(['‘', '’', '`', '"'], "'")
}

/// It exited with code 0. `output` is decoded.
fn of_an_ended_run(
    report: &Report,
    output: &str,
    setting: &Setting,
    trace: &Trace,
) -> (Verdict, Reason) {
    let judge = |output: &[u8]| {
        Reply::read(output, Blanks::TESTLIB).expect("memory can be read").judge(setting.truth)
    };
    let (verdict, reason) = judge(&report.output);
    if trace.shows_a_dead_thread(verdict == Verdict::Accepted) {
        return of_a_crash(report, setting.limits, trace);
    }
    // The bytes decide. The reason quotes them in their own letters, where that comes to the same.
    match judge(output.as_bytes()) {
        (same, readable) if same == verdict && report.output.len() <= OUTPUT_READ => {
            (verdict, readable.into())
        }
        _ => (verdict, reason.into()),
    }
}

/// The program failed, or else one of its threads did.
fn of_a_crash(report: &Report, limits: Limits, trace: &Trace) -> (Verdict, Reason) {
    let cause = text::shortened(trace.cause(), LONGEST_REASON);
    match limits.memory {
        Some(limit) if trace.shows_refused_memory() => {
            let reason = sentence!("asked for more than {limit} MB of memory", limit = limit >> 20);
            (Verdict::MemoryLimit, reason.into())
        }
        Some(_) if trace.shows_too_large_a_file() => (Verdict::OutputLimit, LARGE_FILE.into()),
        _ if let Some(place) = trace.place_of_syntax_error() => {
            (Verdict::CompileError, format!("{place}: {cause}").into())
        }
        _ if report.ending == Ending::Success => {
            (Verdict::RuntimeError, sentence!("a thread died; {cause}", cause = cause).into())
        }
        _ if cause.is_empty() => (Verdict::RuntimeError, report.status.clone().into()),
        _ => (Verdict::RuntimeError, format!("{}; {cause}", report.status).into()),
    }
}

fn of_a_stopped_run(report: &Report, limits: Limits) -> (Verdict, Sentence) {
    match (report.ending, limits.time) {
        (Ending::OutOfTime, TimeLimit::Wall(time)) => {
            let seconds = time.as_secs_f64();
            (Verdict::TimeLimit, sentence!("still running after {seconds} s", seconds = seconds))
        }
        (Ending::OutOfTime, TimeLimit::Cpu(time)) => {
            let limit = time.as_secs_f64();
            (Verdict::TimeLimit, sentence!("used more than {limit} s of CPU time", limit = limit))
        }
        (Ending::Idle, _) => {
            let time = report.wall.as_secs();
            (
                Verdict::TimeLimit,
                sentence!("still waiting for something after {time} s", time = time),
            )
        }
        (Ending::OutOfMemory, _) => {
            let limit = limits.memory.unwrap_or(0) >> 20;
            (Verdict::MemoryLimit, sentence!("used more than {limit} MB of memory", limit = limit))
        }
        (Ending::TooMuchOutput, _) => (Verdict::OutputLimit, sentence!("printed more than 1 MiB")),
        (Ending::TooLargeAFile, _) => (Verdict::OutputLimit, LARGE_FILE),
        (Ending::TooManyProcesses, _) => {
            (Verdict::RuntimeError, sentence!("started too many processes"))
        }
        _ => (Verdict::RuntimeError, sentence!("cannot start: {error}", error = report.status)),
    }
}
