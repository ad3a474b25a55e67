//! Making suites, and grading contests.

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::measure::{TABLE, for_each, medians, once, process_mb, quiet_command, seconds, shell};
use crate::report::{compared_row, heading, row};

/// Programs with ordinary slips, each in a folder of its own.
const MISTAKES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/mistakes");
const BUBBLE: &str = include_str!("../tests/data/right/bubble.cpp");
const G2048: &str = include_str!("../tests/data/right/2048.cpp");

/// Each replaces a part of [`BUBBLE`]. The first four make known mistakes. The others make unknown
/// ones, which cost the most, as every pair is then tried.
const BUBBLE_SLIPS: [(&str, &str); 10] = [
    ("else drops[kept++] = drop;", ""),
    ("if (value > 0) value++;", "if (value > 0 && value < 5) value++;"),
    ("if (board[at] < 5) continue;", "if (board[at] != 5) continue;"),
    (
        "bool bursts = board[cell] == 4;",
        "bool bursts = board[cell] == 4; if (!board[cell]) continue;",
    ),
    ("count = kept;", "count = kept > 3 ? 3 : kept;"),
    ("drop.row < 0 ||", "drop.row < 1 ||"),
    ("clicks > 0 && cell < 16", "clicks > 0 && cell < 12"),
    (
        "bool bursts = board[cell] == 4;",
        "bool bursts = board[cell] == 4; if (board[cell] == 2) continue;",
    ),
    ("bursts ? 0 : cell", "bursts ? cell / 2 : cell + 1"),
    ("(clicks <= 5 ? clicks : -1)", "(clicks == 4 ? 5 : clicks <= 5 ? clicks : -1)"),
];

/// The first of the `queries` is ours.
pub fn run(queries: &[String]) -> Result<()> {
    heading("Grading", queries);
    let few = "@ gen bubble --no-table --count 30 --out results";
    let few = time_each(queries, 3, few, || Ok(()))?;
    compared_row("30 Bubble tests, no table", (&few, "s"), Some((2.0, "target")));
    let many = format!("@ gen bubble --table {TABLE} --count 1000 --out results");
    let many = time_each(queries, 1, &many, || Ok(()))?;
    compared_row("1,000 Bubble tests", (&many, "s"), Some((10.0, "target")));

    whole_contests(queries)?;

    for problem in ["bubble", "2048"] {
        once(&format!("./query gen {problem} --no-table --count 30 --out tests/{problem}"))?;
    }
    against_a_bare_loop("10 C++ contestants with `<bits/stdc++.h>`", "#include <bits/stdc++.h>\n")?;
    against_a_bare_loop("10 C++ contestants with single headers", "")?;
    if cfg!(target_os = "linux") { graders_own_share() } else { Ok(()) }
}

/// The median seconds of a command that makes the folder `results`, for each of the `queries`. Each
/// run starts without that folder, and has to pass `check`.
fn time_each(
    queries: &[String],
    rounds: usize,
    command: &str,
    check: impl Fn() -> Result<()>,
) -> Result<Vec<f64>> {
    let commands = for_each(queries, command);
    let costs = medians(rounds, &commands, |command| {
        let _ = fs::remove_dir_all("results");
        let cost = once(command)?;
        check().map(|()| cost)
    })?;
    Ok(seconds(&costs))
}

fn ensure_accepted(programs: usize) -> Result<()> {
    let accepted = fs::read_to_string("results/standings.csv")?.matches(",AC,").count();
    ensure!(accepted >= programs, "only {accepted} of {programs} right programs were accepted");
    Ok(())
}

/// Writes a class in which contestant `n` hands in `sources(n)` for Bubble and 2048.
fn write_class(contestants: usize, sources: impl Fn(usize) -> [String; 2]) -> Result<()> {
    for folder in ["class", "results"] {
        let _ = fs::remove_dir_all(folder);
    }
    for number in 0..contestants {
        fs::create_dir_all(format!("class/{number}"))?;
        for (problem, source) in ["bubble", "2048"].into_iter().zip(sources(number)) {
            fs::write(format!("class/{number}/{problem}.cpp"), source)?;
        }
    }
    Ok(())
}

/// As a teacher runs it: on all cores, and with the tests that each release makes for itself.
fn whole_contests(queries: &[String]) -> Result<()> {
    const CONTEST: &str = "@ contest class --out results --seed 1";
    let right_sources = |_| [BUBBLE, G2048].map(String::from);

    write_class(10, right_sources)?;
    let right = time_each(queries, 3, CONTEST, || ensure_accepted(20))?;
    compared_row("a class of 20 right programs", (&right, "s"), None);

    let wrong = fs::read_dir(MISTAKES)?.collect::<Result<Vec<_>, _>>()?;
    let wrong = Vec::from_iter(wrong.iter().map(|entry| entry.path()).filter(|path| path.is_dir()));
    write_class(wrong.len() / 2, right_sources)?;
    let right = wrong.len() / 2 * 2;
    for folder in &wrong {
        once(&shlex::try_join(["cp", "-R", &folder.to_string_lossy(), "class"])?)?;
    }
    let mixed = time_each(queries, 3, CONTEST, || ensure_accepted(right))?;
    let work = format!("a class of {right} right and {} wrong programs", wrong.len());
    compared_row(&work, (&mixed, "s"), None);

    write_class(1, right_sources)?;
    fs::write("class/0/2048 draft.cpp", "int main() { for (volatile int n = 0;; n = 1) {} }")?;
    fs::write("class/0/2048 broken.cpp", "int main() { return }")?;
    let drafts =
        time_each(queries, 1, &format!("{CONTEST} --problem 2048"), || ensure_accepted(1))?;
    compared_row("a right program beside a looping and a broken draft", (&drafts, "s"), None);
    Ok(())
}

const CONTEST_ON_FIXED_TESTS: &str = "./query contest class --out results --tests tests";
/// Does one contestant's share. The sources of the others are the same.
const BARE_LOOP: &str = r#"for source in class/0/*.cpp; do
    g++ -O2 -std=gnu++17 -o program "$source" || exit
    for test in "tests/$(basename "$source" .cpp)"/*.in; do ./program <"$test" || exit; done
done"#;

fn against_a_bare_loop(work: &str, first_line: &str) -> Result<()> {
    const CONTESTANTS: usize = 10;
    write_class(CONTESTANTS, |_| [BUBBLE, G2048].map(|source| format!("{first_line}{source}")))?;
    let contest = once(&format!("{CONTEST_ON_FIXED_TESTS} --jobs 1"))?;
    ensure_accepted(2 * CONTESTANTS)?;
    let bare_loop = once(&shell(BARE_LOOP))?.seconds * CONTESTANTS as f64;
    row(work, (contest.seconds, "s"), (bare_loop, "bare loop"));
    Ok(())
}

/// Diagnosing happens in the grader's own process, so its CPU time is an upper bound for that.
fn graders_own_share() -> Result<()> {
    let wrong_sources = |number: usize| {
        // Most of them have two slips, so that few print the same.
        let slips = [number % 10, number / 10 % 10].map(|index| BUBBLE_SLIPS[index]);
        let bubble = slips
            .iter()
            .fold(BUBBLE.into(), |source: String, (right, wrong)| source.replacen(right, wrong, 1));
        [bubble, G2048.replace("part > 2", &format!("part > {}", 1 << (number % 4 * 2)))]
    };
    write_class(3, wrong_sources)?;
    let small = watch_contest()?;
    write_class(30, wrong_sources)?;
    let large = watch_contest()?;
    row(
        "30 wrong contestants: diagnosing and pages",
        (large.cpu_seconds, "s"),
        (large.wall_seconds, "contest"),
    );
    row("… the grader's peak memory", (large.peak_mb, "MB"), (small.peak_mb, "for 3"));
    Ok(())
}

/// What the grader used itself. `wait4` would add the compilers.
#[derive(Default)]
struct OwnCost {
    wall_seconds: f64,
    cpu_seconds: f64,
    peak_mb: f64,
}

fn watch_contest() -> Result<OwnCost> {
    let started = Instant::now();
    let mut grader = quiet_command(CONTEST_ON_FIXED_TESTS).spawn()?;
    let mut cost = OwnCost::default();
    while grader.try_wait()?.is_none() {
        cost.peak_mb = process_mb(grader.id(), "status", "VmHWM").unwrap_or(cost.peak_mb);
        cost.cpu_seconds = user_seconds(grader.id()).unwrap_or(cost.cpu_seconds);
        thread::sleep(Duration::from_millis(20));
    }
    ensure!(grader.wait()?.success(), "failed: {CONTEST_ON_FIXED_TESTS}");
    Ok(OwnCost { wall_seconds: started.elapsed().as_secs_f64(), ..cost })
}

/// The time that a process has spent in its own code.
fn user_seconds(pid: u32) -> Option<f64> {
    const UTIME_AFTER_NAME: usize = 11;
    const TICKS_PER_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let (_, fields) = stat.rsplit_once(") ")?;
    let ticks: f64 = fields.split(' ').nth(UTIME_AFTER_NAME)?.parse().ok()?;
    Some(ticks / TICKS_PER_SECOND)
}
