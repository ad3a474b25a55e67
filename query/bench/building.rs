//! The build, and the sizes of what it makes.

use std::fs;

use anyhow::Result;

use crate::measure::{BASELINE, TABLE, once, row};

pub fn run() -> Result<()> {
    let build = |program: &str, threads: usize| {
        once(&format!("{program} --force --quiet --threads {threads} --out {TABLE}"))
    };
    let (one, two) = (build("build-tables", 1)?, build("build-tables", 2)?);
    let old = build(&format!("{BASELINE}/build-tables"), 2)?;
    row("build, 2 threads", (two.seconds, "s"), (old.seconds, "1.0.0"));
    row("build, 1 thread", (one.seconds, "s"), (two.seconds, "2 threads"));
    row("build's peak memory, 2 threads", (two.peak_mb, "MB"), (4096.0 * 1.048_576, "target"));
    row("table size", (fs::metadata(TABLE)?.len() as f64 / 1e6, "MB"), (600.0, "target"));
    row(
        "query program",
        (fs::metadata(which::which("query")?)?.len() as f64 / 1e6, "MB"),
        (2.5, "target"),
    );
    Ok(())
}
