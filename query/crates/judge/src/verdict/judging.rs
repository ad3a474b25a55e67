//! Turns the report on a run into a verdict.

use bubble_coach::Verdict::{
    self, Accepted, CompileError, MemoryLimit, NotGraded, OutputLimit, PresentationError,
    RuntimeError, TimeLimit, WrongAnswer,
};
use bubble_coach::{Blanks, LastNumber, Reply};
use bubble_languages::{Decoder, Program, Trace};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::TimeLimit::{Cpu, Wall};
use bubble_sandbox::{Ending, Report};
use bubble_text::{excerpt, printable_lines, shortened};

use super::advice::{self, Failure};
use super::run::Run;

/// The most letters in a reason, and of an output on a page.
const LONGEST_REASON: usize = 300;
const LONGEST_PRINTOUT: usize = 600;
/// The most bytes of an output that are decoded.
const OUTPUT_READ: usize = 4 << 10;

const LARGE_FILE: Sentence = sentence!("wrote too large a file");

/// What the runs of one program are judged by.
pub struct Judging<'a> {
    /// There is none for a ready-made command.
    pub program: Option<&'a Program>,
    /// As the student was told, without the runtime's start-up.
    pub time: bubble_sandbox::TimeLimit,
    pub lenient: bool,
    /// Whether the test is in files too.
    pub file_io: bool,
}

impl Judging<'_> {
    pub fn judge(&self, report: &Report, truth: i64) -> Run {
        let trace = self
            .program
            .map_or_else(|| Trace::of_a_command(&report.errors), |program| program.trace(report));
        let decoder =
            self.program.map_or_else(Decoder::default, |program| program.submission.folder.decoder);
        let output = report.output.trim_ascii();
        let output = decoder.decode(&output[..output.len().min(OUTPUT_READ)]);
        let last_number = LastNumber::of(&report.output);
        let is_last_number_right = last_number.is_some_and(|number| number.value == truth as f64);

        let answer = of_an_answer(&report.output, &output, truth);
        // `void main` leaves its exit code to chance. A crash is no exit code, and on Windows has 0x.
        let has_exited = report.status.starts_with("exit ") && !report.status.contains("0x");
        let ended_well = report.ending == Ending::Success
            || has_exited && self.program.is_some_and(Program::has_no_exit_code);
        let lost_a_thread =
            trace.dead_thread.is_some_and(|always_fails| always_fails || answer.0 != Accepted);
        let (mut verdict, mut reason) = match report.ending {
            Ending::Success | Ending::Failure if ended_well && !lost_a_thread => answer,
            Ending::Success | Ending::Failure => self.of_a_crash(report, &trace),
            _ => self.of_a_stopped_run(report),
        };
        let is_within_limits = matches!(report.ending, Ending::Success | Ending::Failure);
        if self.lenient
            && is_within_limits
            && matches!(verdict, WrongAnswer | PresentationError | RuntimeError)
        {
            if is_last_number_right {
                (verdict, reason) =
                    (Accepted, sentence!("the last number is {truth}", truth = truth));
            } else if let Some(number) = last_number.filter(|_| verdict != RuntimeError) {
                let number = number.value;
                (verdict, reason) = (
                    WrongAnswer,
                    sentence!("expected {truth}, found {number}", truth = truth, number = number),
                );
            }
        }
        if verdict == RuntimeError && report.lacked_shared_memory {
            verdict = NotGraded;
            reason = sentence!(
                "it needs memory that processes share, which this system cannot give to a confined program"
            );
        }

        let error = trace.error.filter(|_| !matches!(verdict, Accepted | NotGraded)).map(Box::new);
        let failure = Failure {
            verdict,
            report,
            output: &output,
            is_last_number_right,
            has_error: error.is_some(),
            submission: self.program.map(|program| &program.submission),
            file_io: self.file_io,
            memory_limit: self.program.map(Program::memory_limit),
        };
        Run {
            verdict,
            reason,
            advice: if verdict == Accepted { Vec::new() } else { advice::on_a_run(&failure) },
            error,
            message: trace.message,
            output: excerpt(output.as_bytes()),
            printout: printable_lines(&shortened(&output, LONGEST_PRINTOUT)),
            last_number,
            read_input: report.read_input,
            cpu: report.cpu,
            wall: report.wall,
            memory: report.memory,
        }
    }

    /// The program failed, or else one of its threads did.
    fn of_a_crash(&self, report: &Report, trace: &Trace) -> (Verdict, Sentence) {
        // Indented lines are only lists of calls.
        let last_line =
            || trace.message.lines().rfind(|line| !line.starts_with(' ') && !line.is_empty());
        let words = trace.error.as_ref().map(|error| &*error.words);
        let cause = shortened(words.or_else(last_line).unwrap_or_default(), LONGEST_REASON);
        match &trace.error {
            _ if trace.is_out_of_memory => (
                MemoryLimit,
                sentence!("asked for more than {limit} MB of memory", limit = self.megabytes()),
            ),
            // Most runtimes ignore the signal that would kill others, and get this error instead.
            Some(error) if error.words.to_lowercase().contains("file too large") => {
                (OutputLimit, LARGE_FILE)
            }
            Some(error) if trace.is_syntax_error => {
                let place =
                    error.line.as_ref().map(|line| format!("{}:{}: ", line.file, line.number));
                (CompileError, Sentence::quoting(place.unwrap_or_default() + &cause))
            }
            _ if report.ending == Ending::Success => {
                (RuntimeError, sentence!("a thread died; {cause}", cause = cause))
            }
            _ if cause.is_empty() => (RuntimeError, exit_status(&report.status)),
            _ => (RuntimeError, exit_status(&format!("{}; {cause}", report.status))),
        }
    }

    fn of_a_stopped_run(&self, report: &Report) -> (Verdict, Sentence) {
        let (Cpu(time) | Wall(time)) = self.time;
        let (seconds, waited) = (time.as_secs_f64(), report.wall.as_secs());
        match (report.ending, self.time) {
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
                let limit = self.megabytes();
                (MemoryLimit, sentence!("used more than {limit} MB of memory", limit = limit))
            }
            (Ending::TooMuchOutput, _) => (OutputLimit, sentence!("printed more than 1 MiB")),
            (Ending::TooLargeAFile, _) => (OutputLimit, LARGE_FILE),
            (Ending::TooManyProcesses, _) => {
                (RuntimeError, sentence!("started too many processes"))
            }
            _ => (RuntimeError, sentence!("cannot start: {error}", error = report.status)),
        }
    }

    fn megabytes(&self) -> u64 {
        self.program.map_or(0, Program::memory_limit) >> 20
    }
}

/// The bytes decide. The reason quotes their `decoded` text, if that gets the same verdict.
fn of_an_answer(output: &[u8], decoded: &str, truth: i64) -> (Verdict, Sentence) {
    let judge = |bytes| Reply::read(bytes, Blanks::TESTLIB).expect("it is in memory").judge(truth);
    let (verdict, reason) = judge(output);
    let (same, readable) = judge(decoded.as_bytes());
    let is_quotable = same == verdict && output.len() <= OUTPUT_READ;
    (verdict, if is_quotable { readable } else { reason })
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
