//! The build, and the sizes of what it makes.

use std::fs;

use anyhow::Result;

use crate::measure::{QUERY, TABLE, once};
use crate::report::{heading, row};

pub fn run() -> Result<()> {
    heading("Building", &[]);
    let build = |threads| {
        once(&format!("./build-tables --force --quiet --threads {threads} --out {TABLE}"))
    };
    let one = build(1)?;
    let two = build(2)?;
    row("build, 2 threads", (two.seconds, "s"), (one.seconds, "1 thread"));
    row("build's peak memory, 2 threads", (two.peak_mb, "MB"), (4096.0 * 1.048_576, "target"));
    row("table size", (size_mb(TABLE)?, "MB"), (600.0, "target"));
    row("query program", (size_mb(QUERY)?, "MB"), (3.1, "target"));
    Ok(())
}

/// Builds the table, unless it is there.
pub fn ensure_table() -> Result<()> {
    once(&format!("./build-tables --quiet --out {TABLE}")).map(drop)
}

fn size_mb(path: &str) -> Result<f64> {
    Ok(fs::metadata(path)?.len() as f64 / 1e6)
}
