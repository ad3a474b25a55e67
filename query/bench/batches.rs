//! Answering boards: in bulk, in real tables, singly, and under hard conditions.

use std::io::Write;
use std::process::Stdio;
use std::{env, fs, io};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::measure::{
    Cost, QUERY, TABLE, allow_huge_pages, evict, for_each, medians, once, process_mb,
    quiet_command, seconds, shell,
};
use crate::report::{compared_row, heading, row};

/// In a command, `@` stands for the `query` that is measured.
const BUBBLE: &str = "@ bubble --table bubble.tbl";
/// A prefix that gives a command about half the table's size in memory.
const DEFAULT_LIMIT: &str = "systemd-run --user --scope --quiet -p MemoryMax=256M";

/// Four million rows, which an awk program makes from the lines of `source`.
struct RealTable {
    work: &'static str,
    source: &'static str,
    options: &'static str,
    awk: &'static str,
}

const WITH_NOTE: &str = r#"{ print NR "," $0 ",\"set " NR % 97 ", checked\"" }"#;
const REAL_TABLES: [RealTable; 7] = [
    RealTable {
        work: "Bubble: id and 16 cells",
        source: "csv",
        options: "--columns 2-17",
        awk: r#"{ print NR "," $0 }"#,
    },
    RealTable {
        work: "Bubble: id, 16 digits, a quoted note",
        source: "digits",
        options: "--columns 2",
        awk: WITH_NOTE,
    },
    RealTable {
        work: "… with `--append`",
        source: "digits",
        options: "--columns 2 --append",
        awk: WITH_NOTE,
    },
    RealTable {
        work: "Bubble: cells written 4.0",
        source: "csv",
        options: "",
        awk: r#"{ gsub(/,/, ".0,"); print $0 ".0" }"#,
    },
    RealTable {
        work: "Bubble: uneven spacing, some comments",
        source: "csv",
        options: "",
        awk: r#"{ s = $1; for (i = 2; i <= 16; i++) s = s (rand() < 0.3 ? "  " : " ") $i; print s (NR % 5 ? "" : " # hard") }"#,
    },
    RealTable {
        work: "2048: tiles padded to line up",
        source: "tiles",
        options: "",
        awk: r#"{ for (i = 1; i <= 16; i += 4) printf "%5d %5d %5d %5d\n", $i, $(i + 1), $(i + 2), $(i + 3) }"#,
    },
    RealTable {
        work: "2048: id, 16 tiles, a word",
        source: "tiles",
        options: "--columns 2-17",
        awk: r#"{ print NR "," $0 ",won" }"#,
    },
];

/// The first of the `queries` is ours.
pub fn run(queries: &[String]) -> Result<()> {
    let batches = Batches { queries };
    write_inputs()?;
    // A table that `query` itself reads from the disk is the likeliest to get huge pages.
    evict(TABLE)?;
    heading("Bare boards", queries);
    batches.lookups("")?;
    if cfg!(target_os = "linux") {
        memory_of_a_batch()?;
        allow_huge_pages(false)?;
        batches.lookups(", small pages")?;
        allow_huge_pages(true)?;
    }
    batches.other_forms()?;
    heading("Tables of 4 million rows", queries);
    batches.real_tables()?;
    heading("Small jobs and hard conditions", queries);
    batches.small_jobs()?;
    if cfg!(target_os = "linux") {
        batches.cold_table()?;
        batches.little_memory()?;
    }
    Ok(())
}

fn write_inputs() -> Result<()> {
    side_by_side(&[
        "./query gen bubble --uniform --count 10000000 >boards",
        "./query gen 2048 --uniform --count 10000000 >positions",
    ])?;
    side_by_side(&[
        r#"awk '{ print $0 "\r" }' boards >crlf"#,
        "paste -d ' ' - - - - <boards | tr ' ' , >csv && tr -d , <csv >digits",
        "head -n 16000000 positions | paste -d ' ' - - - - | tr ' ' , >tiles",
        "tr 01 34 <boards >dense",
        "for n in 1 1000 10000 100000 1000000; do head -n $((4 * n)) boards >boards-$n; done",
    ])?;
    side_by_side(&Vec::from_iter(REAL_TABLES.iter().enumerate().map(|(number, table)| {
        format!("head -n 4000000 {} | awk -F , '{}' >table-{number}", table.source, table.awk)
    })))?;
    once("sync").map(drop)
}

fn side_by_side(scripts: &[impl AsRef<str> + Sync]) -> Result<()> {
    scripts.par_iter().try_for_each(|script| once(&shell(script.as_ref())).map(drop))
}

fn bubble(arguments: &str) -> String {
    format!("{BUBBLE} {arguments}")
}

fn with_our_query(command: &str) -> String {
    command.replace('@', QUERY)
}

fn once_cold(command: &str) -> Result<Cost> {
    evict(TABLE)?;
    once(command)
}

struct Batches<'a> {
    queries: &'a [String],
}

impl Batches<'_> {
    /// Times a command against `md5sum` of its input, and against the other programs.
    fn compare(&self, work: &str, rounds: usize, input: &str, command: &str) -> Result<()> {
        // This brings the input and the table into the page cache.
        once(&with_our_query(command))?;
        // `md5sum` varies little, and would take the longest.
        let md5sum = medians(rounds.div_ceil(4) | 1, &[format!("md5sum {input}")], once)?;
        let costs = medians(rounds, &for_each(self.queries, command), once)?;
        let ms = Vec::from_iter(costs.iter().map(|cost| cost.seconds * 1e3));
        compared_row(work, (&ms, "ms"), Some((md5sum[0].seconds * 1e3, "md5sum")));
        Ok(())
    }

    fn compare_on(&self, work: &str, rounds: usize, input: &str) -> Result<()> {
        self.compare(work, rounds, input, &bubble(input))
    }

    fn lookups(&self, pages: &str) -> Result<()> {
        self.compare_on(&format!("10M uniform Bubble boards{pages}"), 31, "boards")?;
        self.compare_on("… dense boards", 31, "dense")?;
        self.compare("… with `--moves`", 7, "boards", &bubble("--moves boards"))?;
        self.compare_on("… 1 million boards", 21, "boards-1000000")?;
        self.compare_on("… 100,000 boards", 31, "boards-100000")?;
        self.compare_on("… 10,000 boards", 31, "boards-10000")
    }

    fn other_forms(&self) -> Result<()> {
        let piped = shell(&format!("cat boards | {BUBBLE}"));
        self.compare("10M Bubble boards through a pipe", 21, "boards", &piped)?;
        self.compare_on("… with CRLF", 7, "crlf")?;
        self.compare_on("… as CSV", 7, "csv")?;
        self.compare_on("… as 16 digits", 7, "digits")?;
        self.compare("10M 2048 positions", 21, "positions", "@ 2048 --threads 2 positions")?;
        self.compare("… on 1 thread", 7, "positions", "@ 2048 --threads 1 positions")?;

        let tenfold = shell(&format!("cat {} | {BUBBLE}", "boards ".repeat(10)));
        let costs = medians(3, &[with_our_query(&piped), with_our_query(&tenfold)], once)?;
        let short = costs[0];
        let long = costs[1];
        row("100M Bubble boards through a pipe", (long.seconds, "s"), (short.seconds, "10M"));
        row("… peak memory, with the table", (long.peak_mb, "MB"), (short.peak_mb, "10M"));
        Ok(())
    }

    fn real_tables(&self) -> Result<()> {
        for (number, RealTable { work, source, options, .. }) in REAL_TABLES.into_iter().enumerate()
        {
            let query = if source == "tiles" { "@ 2048" } else { BUBBLE };
            let input = format!("table-{number}");
            self.compare(work, 7, &input, &format!("{query} {options} {input}"))?;
        }
        Ok(())
    }

    fn small_jobs(&self) -> Result<()> {
        self.compare_on("one Bubble board", 301, "boards-1")?;
        self.compare_on("1,000 Bubble boards", 101, "boards-1000")?;
        let search = "@ bubble --no-table --threads 1 boards-10000";
        self.compare("10,000 boards with no table, 1 thread", 11, "boards-10000", search)
    }

    fn cold_table(&self) -> Result<()> {
        let one = once_cold(&with_our_query(&bubble("boards-1")))?;
        row("one Bubble board, cold table: read", (one.read_mb, "MB"), (2.0, "target"));
        for (work, input) in [
            ("10,000 Bubble boards, cold table", "boards-10000"),
            ("10M Bubble boards, cold table", "boards"),
        ] {
            once(&format!("cat {input}"))?;
            let md5sum = once_cold(&format!("md5sum {TABLE} {input}"))?;
            let costs = medians(5, &for_each(self.queries, &bubble(input)), once_cold)?;
            compared_row(work, (&seconds(&costs), "s"), Some((md5sum.seconds, "md5sum both")));
        }
        Ok(())
    }

    fn little_memory(&self) -> Result<()> {
        let limit = env::var("LIMIT_MEMORY").unwrap_or(DEFAULT_LIMIT.into());
        if once(&format!("{limit} true")).is_err() {
            eprintln!("too little memory: not measured; set LIMIT_MEMORY to a prefix like");
            eprintln!("  {DEFAULT_LIMIT}");
            return Ok(());
        }
        let command = bubble("boards-1000000");
        let limited = medians(1, &for_each(self.queries, &command), |command| {
            once_cold(&format!("{limit} {command}"))
        })?;
        compared_row(
            "1M Bubble boards, cold table, too little memory",
            (&seconds(&limited), "s"),
            Some((once_cold(&with_our_query(&command))?.seconds, "enough")),
        );
        Ok(())
    }
}

/// Looks at a `query` that has been given ten million boards, and is waiting for more.
fn memory_of_a_batch() -> Result<()> {
    let command = with_our_query(&bubble("--threads 2 --moves"));
    let mut query = quiet_command(&command).stdin(Stdio::piped()).spawn()?;
    let mut input = query.stdin.take().expect("it is piped");
    io::copy(&mut fs::File::open("boards")?, &mut input)?;
    input.flush()?;
    let read = |file, name| process_mb(query.id(), file, name).context("/proc cannot be read");
    let table = fs::metadata(TABLE)?.len() as f64 / 1e6;
    let on_huge_pages = read("smaps_rollup", "FilePmdMapped")?;
    let besides_table = read("status", "VmHWM")? - table;
    drop(input);
    query.wait()?;
    row("… of the table, on huge pages", (on_huge_pages, "MB"), (table, "table"));
    row("… peak memory besides the table", (besides_table, "MB"), (100.0, "target"));
    Ok(())
}
