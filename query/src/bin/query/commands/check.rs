//! `query check`. Every error here is the judge's fault, never the contestant's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use bubble_coach::{Blanks, Problem, Reply, Verdict, check_answer_file};
use bubble_text::shown;

use super::convention::{Convention, PolygonArgs, without_polygon_args};
use super::problem_parser;
use crate::{console, system};

#[derive(clap::Args)]
#[command(override_usage = "query check PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n       \
                            query check --ejudge PROBLEM INPUT OUTPUT [ANSWER [ARGS]...]\n       \
                            query check --cms PROBLEM INPUT ANSWER OUTPUT [KIND]\n       \
                            query check --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [ARGS]... < OUTPUT")]
pub struct Args {
    /// Exit 42 or 43, as Kattis and DOMjudge expect, instead of testlib's 0, 1 or 2
    #[arg(long, group = "judge")]
    kattis: bool,
    /// Exit 0, 5 or 4, as ejudge expects, and write to none of its files
    #[arg(long, group = "judge")]
    ejudge: bool,
    /// Print the score, 1.0 or 0.0, as CMS expects
    #[arg(long, group = "judge")]
    cms: bool,
    #[command(flatten)]
    polygon: PolygonArgs,
    #[arg(value_parser = problem_parser())]
    problem: Problem,
    /// The paths that the judge passes
    #[arg(
        value_name = "PATH",
        required = true,
        trailing_var_arg = true,
        allow_hyphen_values = true
    )]
    paths: Vec<OsString>,
}

struct Paths<'a> {
    input: &'a Path,
    /// Or else standard input.
    output: Option<&'a Path>,
    answer: Option<&'a Path>,
    report: Option<PathBuf>,
    report_is_xml: bool,
}

pub fn run(args: &Args) -> ExitCode {
    let convention = Convention::of(args.kattis, args.ejudge, args.cms);
    let paths = match Paths::of(convention, without_polygon_args(&args.paths)) {
        Ok(paths) => paths,
        Err(error) => return convention.fail(error),
    };
    let (verdict, message) = match judge(args.problem, &paths, convention) {
        Ok((verdict, message)) => (Some(verdict), message),
        Err(error) => (None, format!("{error:#}")),
    };
    if let Some(report) = &paths.report {
        let text = if paths.report_is_xml { xml(verdict, &message) } else { message.clone() };
        if let Err(error) = fs::write(report, text + "\n") {
            return convention.fail(format_args!("cannot write {}: {error}", shown(report)));
        }
    }
    match verdict {
        Some(verdict) => announce(convention, verdict, &message),
        None => convention.fail(&message),
    }
}

impl<'a> Paths<'a> {
    fn of(convention: Convention, words: Vec<&'a Path>) -> Result<Self> {
        // Some judges pass an empty word for a file that they do not have.
        let given = |index: usize| words.get(index).copied().filter(|path| *path != "");
        let is_appes = |word: &Path| word.as_os_str().eq_ignore_ascii_case("-appes");
        let new = |output, answer| Self {
            input: words[0],
            output,
            answer,
            report: None,
            report_is_xml: false,
        };
        Ok(match (convention, &words[..]) {
            (Convention::Testlib, [_, output, rest @ ..])
                if rest.len() <= 2 || rest.len() == 3 && is_appes(rest[2]) =>
            {
                let report = given(3).map(PathBuf::from);
                Self { report, report_is_xml: rest.len() == 3, ..new(Some(*output), given(2)) }
            }
            (Convention::Ejudge, [_, output, ..]) => new(Some(*output), given(2)),
            // The task type BatchAndOutput adds a word: `batch` or `outputonly`.
            (Convention::Cms, [_, answer, output] | [_, answer, output, _]) => {
                new(Some(*output), Some(*answer))
            }
            (Convention::Kattis, [_, answer, feedback, ..]) => {
                Self { report: Some(feedback.join("judgemessage.txt")), ..new(None, Some(*answer)) }
            }
            (Convention::Testlib, _) => {
                bail!("usage: query check PROBLEM INPUT OUTPUT [ANSWER [REPORT [-appes]]]")
            }
            (Convention::Ejudge, _) => {
                bail!("usage: query check --ejudge PROBLEM INPUT OUTPUT [ANSWER [ARGS]...]")
            }
            (Convention::Cms, _) => {
                bail!("usage: query check --cms PROBLEM INPUT ANSWER OUTPUT [KIND]")
            }
            (Convention::Kattis, _) => {
                bail!("usage: query check --kattis PROBLEM INPUT ANSWER FEEDBACK_DIR [ARGS]...")
            }
        })
    }
}

/// The judge's own files are checked first.
fn judge(problem: Problem, paths: &Paths, convention: Convention) -> Result<(Verdict, String)> {
    let truth = problem.read(paths.input)?.case.truth();
    if let Some(answer) = paths.answer {
        check_answer_file(answer, truth)?;
    }
    let name = paths.output.map_or_else(|| "standard input".into(), shown);
    let file = paths.output.map_or_else(system::stdin_unless_closed, File::open);
    // A contestant may fail to write a file, but cannot have removed its folder.
    let is_in_a_folder =
        |output: &Path| output.parent().is_some_and(|folder| folder.join(".").is_dir());
    match file {
        Err(error)
            if error.kind() == ErrorKind::NotFound && paths.output.is_some_and(is_in_a_folder) =>
        {
            Ok((Verdict::PresentationError, format!("{name}: no such file")))
        }
        file => {
            let blanks =
                if convention == Convention::Kattis { Blanks::KATTIS } else { Blanks::TESTLIB };
            let reply = file.and_then(|file| Reply::read(BufReader::new(file), blanks));
            let (verdict, reason) = reply.context(name)?.judge(truth);
            Ok((verdict, reason.english()))
        }
    }
}

fn announce(convention: Convention, verdict: Verdict, message: &str) -> ExitCode {
    let (prefix, testlib, ejudge) = match verdict {
        Verdict::Accepted => ("ok", 0, 0),
        Verdict::WrongAnswer => ("wrong answer", 1, 5),
        _ => ("wrong output format", 2, 4),
    };
    let is_right = verdict == Verdict::Accepted;
    match convention {
        // The message is in `judgemessage.txt` already.
        Convention::Kattis => ExitCode::from(if is_right { 42 } else { 43 }),
        // The contestant sees this message, so it must not give the answer away.
        Convention::Cms => {
            console::say(if is_right { "translate:success" } else { "translate:wrong" });
            let printed = console::print(if is_right { "1.0\n" } else { "0.0\n" });
            printed.map_or_else(
                |error| convention.fail(format_args!("{error:#}")),
                |()| ExitCode::SUCCESS,
            )
        }
        Convention::Testlib | Convention::Ejudge => {
            console::say(format_args!("{prefix} {message}"));
            ExitCode::from(if convention == Convention::Ejudge { ejudge } else { testlib })
        }
    }
}

/// The report as testlib writes it, but in ASCII alone, which is right in any encoding.
fn xml(verdict: Option<Verdict>, message: &str) -> String {
    let outcome = match verdict {
        Some(Verdict::Accepted) => "accepted",
        Some(Verdict::WrongAnswer) => "wrong-answer",
        Some(_) => "presentation-error",
        None => "fail",
    };
    let escape = |letter| match letter {
        ' '..='~' if !"<>&".contains(letter) => letter.to_string(),
        _ => format!("&#{};", u32::from(letter)),
    };
    let text: String = message.chars().map(escape).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{text}</result>"
    )
}
