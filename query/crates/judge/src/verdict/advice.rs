//! What the grader itself has seen of a failure, in any language. Each sentence says only that, and
//! guesses at no cause. What a tool said is read in `bubble_languages`.

use bubble_coach::{LastNumber, Verdict};
use bubble_languages::{Refusal, Submission};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::{Ending, Report};

pub const NOT_GRADED: Sentence = sentence!(
    "This is not your fault: the grader could not run the program on your teacher's computer. Ask your teacher to grade it again."
);
const EMPTY: Sentence = sentence!(
    "The source is empty, or has only comments: save your program, and hand it in again."
);

/// A run that failed.
pub struct Failure<'a> {
    pub verdict: Verdict,
    pub report: &'a Report,
    /// Without the blanks around it.
    pub output: &'a str,
    pub is_last_number_right: bool,
    /// Whether the language reported an error of its own.
    pub has_error: bool,
    /// There is none for a ready-made command.
    pub submission: Option<&'a Submission>,
    /// Whether the test was in files too.
    pub file_io: bool,
    /// In bytes.
    pub memory_limit: Option<u64>,
}

pub fn on_a_refusal(refusal: &Refusal) -> Vec<Sentence> {
    vec![match refusal.ending {
        _ if refusal.submission.is_empty() => EMPTY,
        Ending::Success => sentence!("The file compiles, but it has no main program to start."),
        Ending::OutOfTime | Ending::Idle | Ending::OutOfMemory => {
            sentence!(
                "The program is too much for the compiler, which has limits of time and memory too."
            )
        }
        _ => sentence!(
            "The compiler refused the program. Start with its first error, as the others may follow from that."
        ),
    }]
}

pub fn on_a_run(failure: &Failure) -> Vec<Sentence> {
    let Failure { verdict, report, .. } = *failure;
    if failure.submission.is_some_and(Submission::is_empty) {
        return vec![EMPTY];
    }
    let mut advice = Vec::from_iter(match verdict {
        Verdict::WrongAnswer | Verdict::PresentationError => Some(on_an_output(failure)),
        Verdict::NotGraded => return vec![NOT_GRADED],
        _ => on_an_ending(failure),
    });
    // Ruby reserves its whole stack at the start, and uses none of it.
    let stack = report.stack.min(report.memory);
    if failure.memory_limit.is_some_and(|limit| stack > limit / 4)
        && verdict != Verdict::WrongAnswer
    {
        advice.push(sentence!(
            "The stack grew to {size} MB. It holds the calls of functions that have not ended yet, and their variables.",
            size = stack >> 20
        ));
    }
    // Some systems do not tell whether a program that opened `/dev/stdin` anew has read it.
    let may_have_reopened =
        failure.submission.is_none_or(|one| one.searchable_text().contains("/dev/"));
    if report.ending == Ending::Success
        && !report.read_input
        && !failure.file_io
        && !may_have_reopened
    {
        advice.push(sentence!("The program read nothing from standard input, where the board is."));
    }
    advice
}

fn on_an_ending(Failure { verdict, report, has_error, .. }: &Failure) -> Option<Sentence> {
    // The statuses that start with 0x are Windows'.
    let status_is = |words: &[&str]| words.iter().any(|word| report.status.contains(word));
    Some(match (verdict, report.ending) {
        (Verdict::TimeLimit, Ending::Idle) => {
            sentence!("The program was waiting instead of working, so it was stopped.")
        }
        (Verdict::TimeLimit, _) => {
            sentence!("The program had not ended when its time was up, so it was stopped.")
        }
        (Verdict::MemoryLimit, _) => sentence!("The program needs more memory than it may have."),
        (Verdict::OutputLimit, Ending::TooMuchOutput) => {
            sentence!("The program printed far too much: print only the answer.")
        }
        (Verdict::OutputLimit, _) => {
            sentence!("The program wrote far too large a file: print only the answer.")
        }
        (_, Ending::TooManyProcesses) => {
            sentence!("The program started too many processes: one is enough for this problem.")
        }
        _ if *has_error => return None,
        _ if status_is(&["SIGSEGV", "SIGBUS", "0xc0000005"]) => {
            sentence!("The program used memory that is not its own.")
        }
        _ if status_is(&["SIGFPE", "0xc0000094"]) => {
            sentence!("The program made a division that has no result, such as one by zero.")
        }
        (_, Ending::Failure) if report.status.starts_with("exit ") && !status_is(&["0x"]) => {
            sentence!("The program ended with an exit code other than 0, which means an error.")
        }
        _ => sentence!("The program crashed before it could end normally."),
    })
}

fn on_an_output(&Failure { verdict, output, is_last_number_right, .. }: &Failure) -> Sentence {
    let digits = output.strip_prefix('-').unwrap_or(output);
    match output {
        "" => sentence!("The program printed nothing: it must print an answer for every board."),
        _ if verdict == Verdict::WrongAnswer && !output.contains(char::is_whitespace) => {
            sentence!("The program ended normally, but printed a wrong number.")
        }
        _ if output.contains('\x1b') => sentence!(
            "The program printed codes that clear or colour the screen: remove what prints them, and print only the number."
        ),
        _ if LastNumber::of(output.as_bytes()).is_none() => {
            sentence!(
                "The program printed text but no number: the answer must always be one integer."
            )
        }
        _ if output.parse::<i64>().is_ok() => sentence!(
            "The number has a needless sign or zeros in front: print it plainly, as in 24."
        ),
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            sentence!("The program printed a number that is far too large to be the answer.")
        }
        _ if is_float(output) => sentence!(
            "The program printed a float, with a decimal point or an exponent: compute with integers, and print a whole number such as 24."
        ),
        _ if is_last_number_right => sentence!(
            "The last number is right, but the program printed other text around the number. Print only the answer, and only once."
        ),
        _ => sentence!("The output is not just one integer: print only the answer."),
    }
}

/// Such as `24.0`, `24,0` or `1e+06`. The comma in `1,024` is no decimal point.
fn is_float(output: &str) -> bool {
    let point = if output.trim_end_matches('0').ends_with(',') { "." } else { "," };
    output.replace(',', point).parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_form_of_an_output_is_named() {
        for (output, words) in [
            ("", "printed nothing"),
            ("24.0", "float"),
            ("24,00", "float"),
            ("1.01482e+06", "float"),
            ("+24", "needless sign"),
            ("18446744073709551615", "too large"),
            ("Score: 24", "last number is right"),
            ("4\n8\n24", "last number is right"),
            ("Score: 25", "not just one integer"),
            ("<function score at 0x7f24>", "no number"),
            ("impossible", "no number"),
            ("inf", "no number"),
            ("--", "no number"),
        ] {
            let failure = Failure {
                verdict: Verdict::PresentationError,
                report: &Report::default(),
                output,
                is_last_number_right: output.ends_with("24"),
                has_error: false,
                submission: None,
                file_io: false,
                memory_limit: None,
            };
            assert!(on_a_run(&failure)[0].english().contains(words), "{output}");
        }
    }
}
