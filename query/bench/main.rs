//! `make bench`: each figure beside its yardstick, from one run.
//!
//! It runs in a scratch folder, with the release programs first in `PATH`.

mod measure;

use std::{env, fs};

use anyhow::Result;

use crate::measure::{evict, medians, once};

const TABLE: &str = "bubble.tbl";
const BUBBLE: &str = "query bubble --table bubble.tbl";
const ROUNDS: usize = 15;
/// A prefix that gives a command about half the table's size in memory.
const DEFAULT_LIMIT: &str = "systemd-run --user --scope --quiet -p MemoryMax=256M";

fn main() -> Result<()> {
    println!("{:<46} {:>22} {:>26} {:>8}", "work", "measured", "yardstick", "ratio");
    build()?;
    write_inputs()?;
    warm_batches()?;
    small_jobs()?;
    hard_conditions()
}

fn row(work: &str, (value, unit): (f64, &str), (yardstick, name): (f64, &str)) {
    let show = |value: f64| format!("{value:.*} {unit}", if value < 10.0 { 3 } else { 1 });
    println!(
        "{work:<46} {:>22} {:>26} {:>8.2}",
        show(value),
        format!("{} {name}", show(yardstick)),
        value / yardstick
    );
}

fn shell(script: &str) -> String {
    format!("sh -c \"{script}\"")
}

fn build() -> Result<()> {
    let build = |threads: usize| {
        once(&format!("build-tables --force --quiet --threads {threads} --out {TABLE}"))
    };
    let (one, two) = (build(1)?, build(2)?);
    row("build, 1 thread", (one.seconds, "s"), (two.seconds, "2 threads"));
    row("build's peak memory, 2 threads", (two.peak_mb, "MB"), (4096.0 * 1.048_576, "target"));
    row("table size", (fs::metadata(TABLE)?.len() as f64 / 1e6, "MB"), (600.0, "target"));
    row(
        "query program",
        (fs::metadata(which::which("query")?)?.len() as f64 / 1e6, "MB"),
        (2.0, "target"),
    );
    Ok(())
}

fn write_inputs() -> Result<()> {
    for script in [
        "query gen bubble --uniform --count 10000000 >boards",
        "query gen 2048 --uniform --count 10000000 >positions",
        "awk '{ print $0 \\\"\\r\\\" }' boards >crlf",
        "paste -d ' ' - - - - <boards | tr ' ' , >csv",
        "tr -d , <csv >digits",
        "head -n 4 boards >one",
        "head -n 200000 boards >some",
        "head -n 4000000 boards >million",
        "sync",
    ] {
        once(&shell(script))?;
    }
    Ok(())
}

fn warm_batches() -> Result<()> {
    let file = |name: &str| format!("{BUBBLE} {name}");
    let piped = shell(&format!("cat boards | {BUBBLE}"));
    let [md5sum, plain, others @ ..] = medians(
        ROUNDS,
        ["md5sum boards", &file("boards"), &piped, &file("crlf"), &file("csv"), &file("digits")],
    )?;
    row("10M Bubble boards, statement format", (plain.seconds, "s"), (md5sum.seconds, "md5sum"));
    for (form, cost) in ["through a pipe", "with CRLF", "as CSV", "as 16 digits"].iter().zip(others)
    {
        row(&format!("  the same {form}"), (cost.seconds, "s"), (plain.seconds, "statement"));
    }

    let [md5sum, scores] = medians(ROUNDS, ["md5sum positions", "query 2048 positions"])?;
    row("10M 2048 positions", (scores.seconds, "s"), (md5sum.seconds, "md5sum"));

    let tenfold = shell(&format!("cat {} | {BUBBLE}", "boards ".repeat(10)));
    let [short, long] = medians(3, [&piped, &tenfold])?;
    row("100M Bubble boards through a pipe", (long.seconds, "s"), (short.seconds, "10M"));
    row("  peak memory, with the table", (long.peak_mb, "MB"), (short.peak_mb, "10M"));
    Ok(())
}

fn small_jobs() -> Result<()> {
    let [md5sum, one] = medians(301, ["md5sum one", &format!("{BUBBLE} one")])?;
    row("one Bubble board", (one.seconds * 1e3, "ms"), (md5sum.seconds * 1e3, "md5sum"));
    let [search] = medians(3, ["query bubble --no-table --threads 1 some"])?;
    row(
        "search with no table, a board, 1 thread",
        (search.seconds * 1e3 / 50_000.0, "ms"),
        (0.3, "target"),
    );
    Ok(())
}

fn hard_conditions() -> Result<()> {
    let cold = |command: &str| evict(TABLE).and_then(|()| once(command));
    row(
        "one Bubble board, cold table: read",
        (cold(&format!("{BUBBLE} one"))?.read_mb, "MB"),
        (2.0, "target"),
    );
    once("cat boards")?;
    let (md5sum, batch) =
        (cold(&format!("md5sum {TABLE} boards"))?, cold(&format!("{BUBBLE} boards"))?);
    row("10M Bubble boards, cold table", (batch.seconds, "s"), (md5sum.seconds, "md5sum both"));

    let limit = env::var("LIMIT_MEMORY").unwrap_or(DEFAULT_LIMIT.into());
    if once(&format!("{limit} true")).is_err() {
        println!(
            "less memory than the table: not measured; set LIMIT_MEMORY to a prefix like \"{DEFAULT_LIMIT}\""
        );
        return Ok(());
    }
    let (free, limited) =
        (cold(&format!("{BUBBLE} million"))?, cold(&format!("{limit} {BUBBLE} million"))?);
    row(
        "1M Bubble boards, cold table, memory limit",
        (limited.seconds, "s"),
        (free.seconds, "no limit"),
    );
    Ok(())
}
