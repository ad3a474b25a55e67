//! Answering boards: in bulk, in real tables, singly, and under hard conditions.

use std::env;

use anyhow::Result;

use crate::measure::{BASELINE, TABLE, evict, medians, once, row, shell};

const BUBBLE: &str = "query bubble --table bubble.tbl";
const ROUNDS: usize = 15;
/// A prefix that gives a command about half the table's size in memory.
const DEFAULT_LIMIT: &str = "systemd-run --user --scope --quiet -p MemoryMax=256M";

pub fn run() -> Result<()> {
    write_inputs()?;
    warm_batches()?;
    real_tables()?;
    small_jobs()?;
    if cfg!(target_os = "linux") { hard_conditions() } else { Ok(()) }
}

fn write_inputs() -> Result<()> {
    for script in [
        "query gen bubble --uniform --count 10000000 >boards",
        "query gen 2048 --uniform --count 10000000 >positions",
        r#"awk '{ print $0 "\r" }' boards >crlf"#,
        "paste -d ' ' - - - - <boards | tr ' ' , >csv",
        "tr -d , <csv >digits",
        "tr 01 34 <boards >dense",
        "head -n 4 boards >one",
        "head -n 200000 boards >some",
        "head -n 4000000 boards >million",
        "sync",
    ] {
        once(&shell(script))?;
    }
    Ok(())
}

/// Each is four million boards, made by an awk program from lines of 16 cells.
fn real_tables() -> Result<()> {
    let tables = [
        ("Bubble: id and 16 cells", "csv", "--columns 2-17", r#"{ print NR "," $0 }"#),
        (
            "Bubble: id, 16 digits, a quoted note",
            "digits",
            "--columns 2",
            r#"{ print NR "," $0 ",\"set " NR % 97 ", checked\"" }"#,
        ),
        (
            "  the same with --append",
            "digits",
            "--columns 2 --append",
            r#"{ print NR "," $0 ",\"set " NR % 97 ", checked\"" }"#,
        ),
        ("Bubble: cells written 4.0", "csv", "", r#"{ gsub(/,/, ".0,"); print $0 ".0" }"#),
        (
            "Bubble: uneven spacing, some comments",
            "csv",
            "",
            r#"{ s = $1; for (i = 2; i <= 16; i++) s = s (rand() < 0.3 ? "  " : " ") $i; print s (NR % 5 ? "" : " # hard") }"#,
        ),
        (
            "2048: tiles padded to line up",
            "tiles",
            "",
            r#"{ for (i = 1; i <= 16; i += 4) printf "%5d %5d %5d %5d\n", $i, $(i + 1), $(i + 2), $(i + 3) }"#,
        ),
        ("2048: id, 16 tiles, a word", "tiles", "--columns 2-17", r#"{ print NR "," $0 ",won" }"#),
    ];
    once(&shell("head -n 16000000 positions | paste -d ' ' - - - - | tr ' ' , >tiles"))?;
    for (work, source, options, program) in tables {
        once(&shell(&format!("head -n 4000000 {source} | awk -F , '{program}' >table && sync")))?;
        let query = if source == "tiles" { "query 2048" } else { BUBBLE };
        let [md5sum, batch] = medians(7, ["md5sum table", &format!("{query} {options} table")])?;
        row(work, (batch.seconds, "s"), (md5sum.seconds, "md5sum"));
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

    let piped_before = shell(&format!("cat boards | {BASELINE}/{BUBBLE}"));
    for (work, new, old) in [
        ("  uniform boards", file("boards"), format!("{BASELINE}/{BUBBLE} boards")),
        ("  dense boards", file("dense"), format!("{BASELINE}/{BUBBLE} dense")),
        ("  through a pipe", piped.clone(), piped_before),
    ] {
        let [new, old] = medians(ROUNDS, [&new, &old])?;
        row(work, (new.seconds, "s"), (old.seconds, "1.0.0"));
    }
    let [md5sum, moves] = medians(3, ["md5sum boards", &file("--moves boards")])?;
    row("  with --moves", (moves.seconds, "s"), (md5sum.seconds, "md5sum"));

    let [md5sum, scores, alone] = medians(
        7,
        [
            "md5sum positions",
            "query 2048 --threads 2 positions",
            "query 2048 --threads 1 positions",
        ],
    )?;
    row("10M 2048 positions", (scores.seconds, "s"), (md5sum.seconds, "md5sum"));
    row("  on 1 thread", (alone.seconds, "s"), (scores.seconds, "2 threads"));

    let tenfold = shell(&format!("cat {} | {BUBBLE}", "boards ".repeat(10)));
    let [short, long] = medians(3, [&piped, &tenfold])?;
    row("100M Bubble boards through a pipe", (long.seconds, "s"), (short.seconds, "10M"));
    row("  peak memory, with the table", (long.peak_mb, "MB"), (short.peak_mb, "10M"));
    Ok(())
}

fn small_jobs() -> Result<()> {
    let [md5sum, one, old] = medians(
        301,
        ["md5sum one", &format!("{BUBBLE} one"), &format!("{BASELINE}/{BUBBLE} one")],
    )?;
    row("one Bubble board", (one.seconds * 1e3, "ms"), (old.seconds * 1e3, "1.0.0"));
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
