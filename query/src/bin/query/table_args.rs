//! The options of every command that answers Bubble boards, and how a table is found.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
#[cfg(feature = "judge")]
use bubble_coach::Problem;
use bubble_core::table::{self, AFTER_OVERWRITING, CHECKOUT_PATH};
use bubble_text::shown;
use query::{Solver, Table, TableError};

use crate::{console, system};

#[derive(clap::Args)]
pub struct TableArgs {
    /// The Bubble table [default: $BUBBLE_TABLE, then data/bubble.tbl, then the user's data folder]
    #[arg(long, value_name = "PATH")]
    table: Option<PathBuf>,
    /// Answer Bubble boards by exact search alone
    #[arg(long, conflicts_with = "table")]
    no_table: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl TableArgs {
    pub fn threads(&self) -> usize {
        system::threads_that_fit(self.threads.map_or_else(system::cores, usize::from))
    }

    /// Starts the threads of a command that uses rayon.
    pub fn start_pool(&self) -> Result<()> {
        let threads = self.threads();
        let started = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        started.map_err(|error| anyhow!("cannot start {threads} threads: {error}; lower --threads"))
    }

    /// A solver with the table if one can be had. If none can, it says why.
    pub fn solver(&self) -> Result<Solver> {
        if self.no_table {
            return Ok(Solver::without_table());
        }
        if let Some(path) = self.named() {
            return Ok(Solver::new(open(path)?));
        }
        let why = match first_usual_table().map(open) {
            Some(Err(error)) if table::is_unmappable(&error) => error.to_string(),
            Some(table) => return Ok(Solver::new(table?)),
            None => not_found(),
        };
        console::note(format_args!("{why}; searching instead, which is exact but slower"));
        Ok(Solver::without_table())
    }

    /// Looks for a table only if the problem has a use for one.
    #[cfg(feature = "judge")]
    pub fn solver_for(&self, problem: Problem) -> Result<Solver> {
        match problem {
            Problem::Bubble => self.solver(),
            Problem::G2048 => Ok(Solver::without_table()),
        }
    }

    /// The table, for a command that is about it.
    pub fn table(&self) -> Result<Table> {
        ensure!(!self.no_table, "this command needs a table; leave out --no-table");
        let path = self.named().or_else(first_usual_table).with_context(not_found)?;
        Ok(open(path)?)
    }

    /// The path that `--table` or `$BUBBLE_TABLE` gives.
    pub fn named(&self) -> Option<PathBuf> {
        self.table.clone().or_else(named_by_variable)
    }
}

/// Wherever a table is looked for without `--table`.
#[cfg(feature = "judge")]
pub fn all_places() -> impl Iterator<Item = PathBuf> {
    named_by_variable().into_iter().chain(usual_places())
}

fn named_by_variable() -> Option<PathBuf> {
    env::var_os("BUBBLE_TABLE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn open(path: PathBuf) -> Result<Table, TableError> {
    let name = shown(&path);
    system::exit_on_lost_page(format!(
        "query: {name}: overwritten while in use, or its disk failed; {AFTER_OVERWRITING}\n"
    ));
    Table::open(path)
}

fn first_usual_table() -> Option<PathBuf> {
    usual_places().find(|path| path.symlink_metadata().is_ok())
}

fn usual_places() -> impl Iterator<Item = PathBuf> {
    std::iter::once(CHECKOUT_PATH.into()).chain(Table::user_path())
}

fn not_found() -> String {
    let places: Vec<String> = usual_places().map(|path| shown(&path)).collect();
    format!(
        "no table in $BUBBLE_TABLE, {} (build one with \"build-tables\" or \"make tables\")",
        places.join(" or ")
    )
}
