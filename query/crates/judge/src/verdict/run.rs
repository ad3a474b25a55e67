//! Turns the report on a compiler or a program into a verdict.

use std::time::Duration;

use bubble_coach::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit,
};
use bubble_coach::{Blanks, LastNumber, Reply, Response};
use bubble_languages::{OwnNames, Submission, Trace, first_error};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::TimeLimit::{Cpu, Wall};
use bubble_sandbox::{Ending, Limits, Report};
use bubble_text::{excerpt, printable_lines, shortened};

use super::evidence::{Code, Evidence};
use super::explanations::explain;

/// The most letters in a reason, and of an output on a page.
const LONGEST_REASON: usize = 300;
const LONGEST_PRINTOUT: usize = 600;
/// The most bytes that are kept of a compiler's standard output, or decoded of a program's.
const OUTPUT_READ: usize = 4 << 10;

/// Words of programs that take locks between processes, which live in `/dev/shm`.
const SHARING_MEMORY: &str = "multiprocessing ProcessPoolExecutor sem_open shm_open";
const LARGE_FILE: Sentence = sentence!("wrote too large a file");

/// The verdict on one run of a program, or on its compiler. Its texts are safe to show.
#[derive(Clone, Default)]
pub struct Run {
    pub verdict: Verdict,
    /// What happened, in one line.
    pub reason: Sentence,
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

/// What is known of a program from its sources. A ready-made command has the default.
#[derive(Default)]
pub struct ProgramText {
    code: Code,
    names: OwnNames,
    /// What the compiler said, though it made a program.
    pub warnings: String,
    pub shares_memory: bool,
}

impl Run {
    /// What the coach needs of it.
    pub(crate) fn response(&self) -> Response {
        let Self { verdict, last_number, wall, .. } = *self;
        Response { verdict, printout: self.printout.clone(), last_number, wall }
    }

    /// For a source that cannot be read (`RE`), or that is past a limit of size (`CE`).
    pub fn without_running(verdict: Verdict, reason: Sentence) -> Self {
        let explanation = explain(verdict, &Code::default(), &Evidence::default());
        Self { verdict, reason, explanation, ..Self::default() }
    }
}

impl ProgramText {
    pub fn new(submission: &Submission, names: OwnNames, compiler: &Report) -> Self {
        let source = submission.searchable_text();
        let shares_memory = SHARING_MEMORY.split(' ').any(|word| source.contains(word));
        let warnings = names.clean(&compiler.errors);
        Self { code: Code::of(submission), names, warnings, shares_memory }
    }

    /// The failure of a compiler that made no program.
    pub fn refusal(&self, report: &Report) -> Run {
        let message = self.names.clean(&[start_of(&report.output), &report.errors].concat());
        let (line, error) = first_error(&message).unzip();
        let line = line.or(message.lines().next()).unwrap_or(&report.status);
        let reason = match report.ending {
            Ending::Success => sentence!("the compiler made no program"),
            Ending::OutOfTime | Ending::Idle => sentence!("the compiler ran out of time"),
            Ending::OutOfMemory => sentence!("the compiler ran out of memory"),
            _ => Sentence::quoting(shortened(line, LONGEST_REASON)),
        };
        let error = &plain_quotes(error.unwrap_or_default());
        let evidence = Evidence { ending: report.ending, error, ..Evidence::default() };
        let explanation = explain(CompileError, &self.code, &evidence);
        Run { verdict: CompileError, reason, explanation, message, ..Run::default() }
    }

    /// `file_io` is whether the test was in files too.
    pub fn judge(&self, report: &Report, limits: Limits, truth: i64, file_io: bool) -> Run {
        let message = self.names.clean(&report.errors);
        let output = self.names.decoder.decode(start_of(report.output.trim_ascii()));
        let trace =
            Trace { message: &message, status: &report.status, language: self.code.language };
        let answer = of_an_answer(&report.output, &output, truth);
        let (verdict, reason) = match report.ending {
            Ending::Success if !trace.shows_a_dead_thread(answer.0 == Accepted) => answer,
            Ending::Success | Ending::Failure => of_a_crash(report, limits, &trace),
            _ => of_a_stopped_run(report, limits),
        };
        let evidence = Evidence {
            ending: report.ending,
            status: &report.status,
            error: &plain_quotes(trace.error().unwrap_or_default()),
            output: &output,
            warnings: &self.warnings,
            has_deep_stack: limits.memory().is_some_and(|limit| report.stack > limit / 4),
            ignored_input: !report.read_input && !file_io,
        };
        Run {
            verdict,
            reason,
            explanation: explain(verdict, &self.code, &evidence),
            message,
            output: excerpt(output.as_bytes()),
            printout: printable_lines(&shortened(&output, LONGEST_PRINTOUT)),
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

/// The bytes decide. The reason quotes their `decoded` text, if that gets the same verdict.
fn of_an_answer(output: &[u8], decoded: &str, truth: i64) -> (Verdict, Sentence) {
    let judge = |bytes| Reply::read(bytes, Blanks::TESTLIB).expect("it is in memory").judge(truth);
    let (verdict, reason) = judge(output);
    let (same, readable) = judge(decoded.as_bytes());
    let is_quotable = same == verdict && output.len() <= OUTPUT_READ;
    (verdict, if is_quotable { readable } else { reason })
}

/// The program failed, or else one of its threads did.
fn of_a_crash(report: &Report, limits: Limits, trace: &Trace) -> (Verdict, Sentence) {
    let cause = shortened(trace.cause(), LONGEST_REASON);
    match limits.memory().map(|bytes| bytes >> 20) {
        Some(limit) if trace.shows_refused_memory() => {
            (MemoryLimit, sentence!("asked for more than {limit} MB of memory", limit = limit))
        }
        Some(_) if trace.shows_too_large_a_file() => (OutputLimit, LARGE_FILE),
        _ if let Some(place) = trace.place_of_syntax_error() => {
            (CompileError, Sentence::quoting(format!("{place}: {cause}")))
        }
        _ if report.ending == Ending::Success => {
            (RuntimeError, sentence!("a thread died; {cause}", cause = cause))
        }
        _ if cause.is_empty() => (RuntimeError, exit_status(&report.status)),
        _ => (RuntimeError, exit_status(&format!("{}; {cause}", report.status))),
    }
}

fn of_a_stopped_run(report: &Report, limits: Limits) -> (Verdict, Sentence) {
    let (Cpu(time) | Wall(time)) = limits.time;
    let (seconds, waited) = (time.as_secs_f64(), report.wall.as_secs());
    match (report.ending, limits.time) {
        (Ending::OutOfTime, Wall(_)) => {
            (TimeLimit, sentence!("still running after {seconds} s", seconds = seconds))
        }
        (Ending::OutOfTime, Cpu(_)) => {
            (TimeLimit, sentence!("used more than {limit} s of CPU time", limit = seconds))
        }
        (Ending::Idle, _) => {
            (TimeLimit, sentence!("still waiting for something after {time} s", time = waited))
        }
        (Ending::OutOfMemory, _) => {
            let limit = limits.memory().unwrap_or(0) >> 20;
            (MemoryLimit, sentence!("used more than {limit} MB of memory", limit = limit))
        }
        (Ending::TooMuchOutput, _) => (OutputLimit, sentence!("printed more than 1 MiB")),
        (Ending::TooLargeAFile, _) => (OutputLimit, LARGE_FILE),
        (Ending::TooManyProcesses, _) => (RuntimeError, sentence!("started too many processes")),
        _ => (RuntimeError, sentence!("cannot start: {error}", error = report.status)),
    }
}

/// Rust's own words, as in `signal: 11 (SIGSEGV)`, can be translated. What follows them is quoted.
fn exit_status(status: &str) -> Sentence {
    match status.split_once(": ") {
        Some(("exit status", code)) => sentence!("exit status: {code}", code = code),
        Some(("exit code", code)) => sentence!("exit code: {code}", code = code),
        Some(("signal", signal)) => sentence!("signal: {signal}", signal = signal),
        _ => Sentence::quoting(status),
    }
}
