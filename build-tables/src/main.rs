//! Solves every Bubble board by a reverse breadth-first search, and writes the table.
//! `docs/build.md` explains how.

mod block;
mod cascades;
mod columns;
mod edges;
mod fate;
mod growth;
mod intern;
mod layer;
mod limits;
mod memory;
mod packed;
mod pipeline;
#[path = "../../query/src/bin/query/progress.rs"]
#[expect(dead_code, reason = "only `query` counts things")]
mod progress;
mod publish;
mod pullback;
mod replace;
mod resources;
mod row_windows;
mod solve;
mod stages;
mod step;
#[cfg(test)]
mod tests;
mod trie;

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use bubble_core::MAX_CLICKS;
use bubble_core::table::Table;
use clap::{Parser, value_parser};

use crate::limits::Limits;
use crate::publish::Claim;
use crate::resources::Needs;

/// Solves every board of the 4×4 Bubble Puzzle and writes the table that `query` reads.
///
/// An intact table of the same depth is kept, and a damaged one is replaced.
#[derive(Parser)]
#[command(version)]
struct Args {
    /// Where to write [default: bubble/bubble.tbl in $XDG_DATA_HOME, ~/.local/share or %LOCALAPPDATA%]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// The most clicks to solve for; `query` searches beyond them
    #[arg(long, value_name = "1..5", default_value_t = MAX_CLICKS)]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_CLICKS.into()))]
    depth: u8,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<u16>>,
    /// Rebuild an intact table too, or overwrite any other file
    #[arg(long)]
    force: bool,
    /// Print nothing but errors
    #[arg(long)]
    quiet: bool,
    /// Cover only every Nth ring, which makes the tiny tables that tests need
    #[arg(long, hide = true, default_value = "1")]
    ring_step: NonZero<usize>,
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(false, &format!("build-tables: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(args: &Args) -> Result<()> {
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.map_or_else(cores, |threads| threads.get().into());
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()
        .map_err(|error| anyhow!("cannot start {threads} threads: {error}; lower --threads"))?;
    let out = args.out.clone().or_else(Table::user_path).context("no home folder; give --out")?;
    let name = out.display();
    ensure!(
        out.is_file() || !out.exists(),
        "{name}: not a regular file; give --out the path of a file"
    );

    let claim = Claim::new(&out, || say(args.quiet, &format!("{name}: waiting for another build")));
    // An intact table in a read-only folder is fine, so the claim's error is reported after this.
    if !args.force && can_keep(&out, args)? {
        say(args.quiet, &format!("{name}: intact, so it is kept (--force rebuilds it)"));
        return Ok(());
    }
    let cannot_write = || format!("{name}: cannot write the table");
    let claim = claim.and_then(|claim| claim.check().map(|()| claim)).with_context(cannot_write)?;

    let needs = Needs::of(args.depth, args.ring_step.get(), threads);
    say(args.quiet, &format!("{name}: building depth {}, which needs {needs}", args.depth));
    needs.check(&Limits::of_this_process(claim.folder()), claim.folder())?;

    let started = Instant::now();
    let progress = (!args.quiet).then(|| stages::show(args.depth));
    let advance = |share| progress.iter().for_each(|advance| advance(share));
    let bytes = solve::solve(args.depth, args.ring_step.get(), advance).encode();
    drop(progress);
    claim.publish(&bytes).with_context(cannot_write)?;
    let seconds = started.elapsed().as_secs_f64();
    say(args.quiet, &format!("{name}: wrote {} bytes in {seconds:.0} s", bytes.len()));
    Ok(())
}

/// Whether the table that was asked for is already there. It fails if some other file is.
fn can_keep(out: &Path, args: &Args) -> Result<bool> {
    if !out.exists() {
        return Ok(false);
    }
    let table = match Table::open(out).and_then(|table| table.verify().map(|()| table)) {
        Ok(table) => table,
        Err(error) if error.is_damage() => {
            say(args.quiet, &format!("{}: damaged, so it is replaced", out.display()));
            return Ok(false);
        }
        Err(error) => return Err(error.into()),
    };
    if table.depth() != args.depth {
        bail!(
            "{}: an intact table of depth {} is there; --force replaces it",
            out.display(),
            table.depth()
        );
    }
    Ok(table.counts().iter().sum::<u64>() == 5_u64.pow(16) || args.ring_step.get() > 1)
}

/// Prints a line unless `quiet`. A build goes on even if nobody listens.
fn say(quiet: bool, message: &str) {
    if !quiet {
        let _ = writeln!(io::stderr(), "{message}");
    }
}
