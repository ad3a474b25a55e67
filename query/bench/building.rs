//! The build, and the sizes of what it makes.

use std::fs;

use anyhow::{Context, Result};

use crate::measure::{Cost, QUERY, TABLE, once};
use crate::options::{AVX2_BUILDERS, BUILDER, OTHER_BUILDER, Options};
use crate::report::{compared_row, heading, row};

const OTHER_TABLE: &str = "other.tbl";
const TWO_GIB_IN_MB: f64 = 2048.0 * 1.048_576;

pub fn run(options: &Options) -> Result<()> {
    heading("Building", &[]);
    let (ours, yardstick, name) = if options.other_builder.is_some() {
        let (ours, other) = median_pair(options, [BUILDER, OTHER_BUILDER])?;
        (ours, other, "other")
    } else {
        (build(BUILDER, 2, TABLE)?, build(BUILDER, 1, TABLE)?, "1 thread")
    };
    row("build, 2 threads", (ours.seconds, "s"), (yardstick.seconds, name));
    row("… peak memory", (ours.peak_mb, "MB"), (TWO_GIB_IN_MB, "target"));
    if !options.avx2_builders.is_empty() {
        let (ours, other) = median_pair(options, AVX2_BUILDERS)?;
        row("build with AVX2, 2 threads", (ours.seconds, "s"), (other.seconds, "other"));
    }
    row("table size", (size_mb(TABLE)?, "MB"), (600.0, "target"));
    compared_row("query program", (&[size_mb(QUERY)?], "MB"), None);
    Ok(())
}

/// Builds the table, unless it is there.
pub fn ensure_table() -> Result<()> {
    once(&format!("{BUILDER} --quiet --out {TABLE}")).map(drop)
}

/// Runs our builder and the other in pairs, and returns the pair with the median ratio. The machine's
/// load drifts over minutes, so a build is compared only with its neighbour. They take turns to go
/// first, and must write the same bytes.
fn median_pair(options: &Options, [ours, other]: [&str; 2]) -> Result<(Cost, Cost)> {
    let mut pairs = Vec::new();
    for pair in 0..options.pairs.get() {
        pairs.push(if pair % 2 == 0 {
            (build(ours, 2, TABLE)?, build(other, 2, OTHER_TABLE)?)
        } else {
            let other = build(other, 2, OTHER_TABLE)?;
            (build(ours, 2, TABLE)?, other)
        });
        once(&format!("cmp {TABLE} {OTHER_TABLE}")).context("the two tables differ")?;
    }
    fs::remove_file(OTHER_TABLE)?;
    let ratio = |(ours, other): &(Cost, Cost)| ours.seconds / other.seconds;
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    Ok(pairs[pairs.len() / 2])
}

fn build(builder: &str, threads: usize, out: &str) -> Result<Cost> {
    once(&format!("{builder} --force --quiet --threads {threads} --out {out}"))
}

fn size_mb(path: &str) -> Result<f64> {
    Ok(fs::metadata(path)?.len() as f64 / 1e6)
}
