//! The build, and the sizes of what it makes.

use std::fs;

use anyhow::{Context, Result};

use crate::checkout::{EARLIER, OURS};
use crate::measure::{BUILDER, Cost, QUERY, TABLE, once};
use crate::report::{compared_row, heading, row};

const OTHER_TABLE: &str = "other.tbl";
const TWO_GIB_IN_MB: f64 = 2048.0 * 1.048_576;
const PAIRS: usize = 3;

pub fn alone() -> Result<()> {
    heading("Building", &[]);
    let (two, one) = (build(BUILDER, 2, TABLE)?, build(BUILDER, 1, TABLE)?);
    row("build, 2 threads", (two.seconds, "s"), (one.seconds, "1 thread"));
    sizes(two)
}

pub fn against_the_earlier_commit() -> Result<()> {
    heading("Building", &[]);
    let compare = |work, (ours, earlier): (Cost, Cost)| {
        row(work, (ours.seconds, "s"), (earlier.seconds, "earlier"));
    };
    OURS.create("HEAD")?;
    compare("`make tables` from a fresh clone", (OURS.make("tables")?, EARLIER.make("tables")?));
    if has_avx512() {
        let pair = median_pair(&OURS.avx2_builder()?, &EARLIER.avx2_builder()?)?;
        compare("build without AVX-512, 2 threads", pair);
    }
    let pair = median_pair(BUILDER, &EARLIER.program("build-tables"))?;
    compare("build, 2 threads", pair);
    sizes(pair.0)
}

fn has_avx512() -> bool {
    fs::read_to_string("/proc/cpuinfo").is_ok_and(|flags| flags.contains("avx512_vbmi2"))
}

fn sizes(build: Cost) -> Result<()> {
    row("… peak memory", (build.peak_mb, "MB"), (TWO_GIB_IN_MB, "target"));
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
fn median_pair(ours: &str, other: &str) -> Result<(Cost, Cost)> {
    let mut pairs = Vec::new();
    for pair in 0..PAIRS {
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
