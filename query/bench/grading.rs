//! Making suites, and grading contests.

use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, ensure};

use crate::measure::{TABLE, once, process_mb, quiet_command, shell};
use crate::report::row;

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

pub fn run() -> Result<()> {
    let few = once("./query gen bubble --no-table --count 30 --out few")?;
    row("30 Bubble tests, no table", (few.seconds, "s"), (2.0, "target"));
    let many = once(&format!("./query gen bubble --table {TABLE} --count 1000 --out many"))?;
    row("1,000 Bubble tests", (many.seconds, "s"), (10.0, "target"));
    for problem in ["bubble", "2048"] {
        once(&format!("./query gen {problem} --no-table --count 30 --out tests/{problem}"))?;
    }

    against_a_bare_loop("40 C++ contestants with <bits/stdc++.h>", "#include <bits/stdc++.h>\n")?;
    against_a_bare_loop("40 C++ contestants with single headers", "")?;
    if cfg!(target_os = "linux") { graders_own_share() } else { Ok(()) }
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

const CONTEST: &str = "./query contest class --out results --tests tests --jobs 1";
const BARE_LOOP: &str = r#"for source in class/*/*.cpp; do
    g++ -O2 -std=gnu++17 -o program "$source" || exit
    for test in "tests/$(basename "$source" .cpp)"/*.in; do ./program <"$test" || exit; done
done"#;

fn against_a_bare_loop(work: &str, first_line: &str) -> Result<()> {
    write_class(40, |_| [BUBBLE, G2048].map(|source| format!("{first_line}{source}")))?;
    let contest = once(CONTEST)?;
    let accepted = fs::read_to_string("results/standings.csv")?.matches(",AC,").count();
    ensure!(accepted == 80, "only {accepted} of 80 right programs were accepted");
    let bare_loop = once(&shell(BARE_LOOP))?;
    row(work, (contest.seconds, "s"), (bare_loop.seconds, "bare loop"));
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
    write_class(10, wrong_sources)?;
    let small = watch_contest()?;
    write_class(100, wrong_sources)?;
    let large = watch_contest()?;
    row(
        "100 wrong contestants: diagnosing and pages",
        (large.cpu_seconds, "s"),
        (large.wall_seconds, "contest"),
    );
    row("  the grader's peak memory", (large.peak_mb, "MB"), (small.peak_mb, "for 10"));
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
    let mut grader = quiet_command(CONTEST).spawn()?;
    let mut cost = OwnCost::default();
    while grader.try_wait()?.is_none() {
        cost.peak_mb = process_mb(grader.id(), "status", "VmHWM").unwrap_or(cost.peak_mb);
        cost.cpu_seconds = user_seconds(grader.id()).unwrap_or(cost.cpu_seconds);
        thread::sleep(Duration::from_millis(20));
    }
    ensure!(grader.wait()?.success(), "failed: {CONTEST}");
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
