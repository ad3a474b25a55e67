//! Answering boards: in bulk, in real tables, singly, and under hard conditions.

use std::io::Write;
use std::process::Stdio;
use std::{env, fs, io};

use anyhow::{Context, Result};

use crate::measure::{
    OTHER_QUERY, QUERY, TABLE, allow_huge_pages, evict, medians, once, process_mb, quiet_command,
    shell,
};
use crate::report::{row, row_with_other};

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
        work: "  with --append",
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

pub fn run(has_other: bool) -> Result<()> {
    let batches = Batches { has_other };
    write_inputs()?;
    // A table that `query` itself reads from the disk is the likeliest to get huge pages.
    evict(TABLE)?;
    batches.lookups("")?;
    if cfg!(target_os = "linux") {
        memory_of_a_batch()?;
        allow_huge_pages(false)?;
        batches.lookups(", small pages")?;
        allow_huge_pages(true)?;
    }
    batches.other_forms()?;
    batches.real_tables()?;
    batches.small_jobs()?;
    if cfg!(target_os = "linux") {
        cold_table()?;
        batches.little_memory()?;
    }
    Ok(())
}

fn write_inputs() -> Result<()> {
    for script in [
        "./query gen bubble --uniform --count 10000000 >boards",
        "./query gen 2048 --uniform --count 10000000 >positions",
        r#"awk '{ print $0 "\r" }' boards >crlf"#,
        "paste -d ' ' - - - - <boards | tr ' ' , >csv",
        "head -n 16000000 positions | paste -d ' ' - - - - | tr ' ' , >tiles",
        "tr -d , <csv >digits",
        "tr 01 34 <boards >dense",
        "head -n 4 boards >one",
        "head -n 4000 boards >thousand",
        "head -n 40000 boards >some",
        "head -n 4000000 boards >million",
        "sync",
    ] {
        once(&shell(script))?;
    }
    Ok(())
}

fn bubble(arguments: &str) -> String {
    format!("{BUBBLE} {arguments}")
}

fn with_our_query(command: &str) -> String {
    command.replace('@', QUERY)
}

struct Batches {
    has_other: bool,
}

impl Batches {
    /// Times a command against `md5sum` of its input, and against the other `query`.
    fn compare(&self, work: &str, rounds: usize, input: &str, command: &str) -> Result<()> {
        let mut commands = vec![format!("md5sum {input}"), with_our_query(command)];
        if self.has_other {
            commands.push(command.replace('@', OTHER_QUERY));
        }
        let ms = Vec::from_iter(medians(rounds, &commands)?.iter().map(|cost| cost.seconds * 1e3));
        row_with_other(work, (ms[1], "ms"), (ms[0], "md5sum"), ms.get(2).copied());
        Ok(())
    }

    fn lookups(&self, pages: &str) -> Result<()> {
        self.compare(
            &format!("10M uniform Bubble boards{pages}"),
            15,
            "boards",
            &bubble("boards"),
        )?;
        self.compare("  dense boards", 15, "dense", &bubble("dense"))?;
        self.compare("  with --moves", 3, "boards", &bubble("--moves boards"))
    }

    fn other_forms(&self) -> Result<()> {
        let piped = shell(&format!("cat boards | {BUBBLE}"));
        self.compare("10M Bubble boards through a pipe", 15, "boards", &piped)?;
        self.compare("  with CRLF", 7, "crlf", &bubble("crlf"))?;
        self.compare("  as CSV", 7, "csv", &bubble("csv"))?;
        self.compare("  as 16 digits", 7, "digits", &bubble("digits"))?;
        self.compare("10M 2048 positions", 15, "positions", "@ 2048 --threads 2 positions")?;
        self.compare("  on 1 thread", 7, "positions", "@ 2048 --threads 1 positions")?;

        let tenfold = shell(&format!("cat {} | {BUBBLE}", "boards ".repeat(10)));
        let costs = medians(3, &[with_our_query(&piped), with_our_query(&tenfold)])?;
        let short = costs[0];
        let long = costs[1];
        row("100M Bubble boards through a pipe", (long.seconds, "s"), (short.seconds, "10M"));
        row("  peak memory, with the table", (long.peak_mb, "MB"), (short.peak_mb, "10M"));
        Ok(())
    }

    fn real_tables(&self) -> Result<()> {
        for RealTable { work, source, options, awk } in REAL_TABLES {
            once(&shell(&format!("head -n 4000000 {source} | awk -F , '{awk}' >table && sync")))?;
            let query = if source == "tiles" { "@ 2048" } else { BUBBLE };
            self.compare(work, 11, "table", &format!("{query} {options} table"))?;
        }
        Ok(())
    }

    fn small_jobs(&self) -> Result<()> {
        self.compare("one Bubble board", 301, "one", &bubble("one"))?;
        self.compare("1,000 Bubble boards", 301, "thousand", &bubble("thousand"))?;
        let search = "@ bubble --no-table --threads 1 some";
        self.compare("10,000 boards with no table, 1 thread", 11, "some", search)
    }

    fn little_memory(&self) -> Result<()> {
        let limit = env::var("LIMIT_MEMORY").unwrap_or(DEFAULT_LIMIT.into());
        if once(&format!("{limit} true")).is_err() {
            println!("too little memory: not measured; set LIMIT_MEMORY to a prefix like");
            println!("  {DEFAULT_LIMIT}");
            return Ok(());
        }
        let seconds = |prefix: &str, query: &str| -> Result<f64> {
            evict(TABLE)?;
            Ok(once(&format!("{prefix} {}", bubble("million").replace('@', query)))?.seconds)
        };
        let other = self.has_other.then(|| seconds(&limit, OTHER_QUERY)).transpose()?;
        row_with_other(
            "1M Bubble boards, cold table, too little memory",
            (seconds(&limit, QUERY)?, "s"),
            (seconds("", QUERY)?, "enough"),
            other,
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
    row("  of the table, on huge pages", (on_huge_pages, "MB"), (table, "table"));
    row("  peak memory besides the table", (besides_table, "MB"), (100.0, "target"));
    Ok(())
}

fn cold_table() -> Result<()> {
    let cold = |command: &str| evict(TABLE).and_then(|()| once(&with_our_query(command)));
    let one = cold(&bubble("one"))?;
    row("one Bubble board, cold table: read", (one.read_mb, "MB"), (2.0, "target"));
    once("cat boards")?;
    let md5sum = cold(&format!("md5sum {TABLE} boards"))?;
    let batch = cold(&bubble("boards"))?;
    row("10M Bubble boards, cold table", (batch.seconds, "s"), (md5sum.seconds, "md5sum both"));
    Ok(())
}
