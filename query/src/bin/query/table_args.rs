//! The options of every command that answers Bubble boards, and the hunt for a table.

use std::env;
use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};
use query::internal::CHECKOUT_PATH;
use query::{Solver, Table};

use crate::console;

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
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, usize::from)
    }

    /// A solver with the table if there is one. If there is none, it says so.
    pub fn solver(&self) -> Result<Solver> {
        let table = self.find()?;
        if table.is_none() && !self.no_table {
            console::note(not_found("; searching instead, which is exact but slower"));
        }
        Ok(table.map_or_else(Solver::without_table, Solver::new))
    }

    /// The table, for a command that is about it.
    pub fn table(&self) -> Result<Table> {
        match self.find()? {
            Some(table) => Ok(table),
            None if self.no_table => bail!("this command needs a table; leave out --no-table"),
            None => bail!(not_found("")),
        }
    }

    fn find(&self) -> Result<Option<Table>> {
        // Left alone, the pool starts only if it is needed.
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.into())
                .build_global()
                .map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?;
        }
        if self.no_table {
            return Ok(None);
        }
        let from_env =
            || env::var_os("BUBBLE_TABLE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let found = || usual_places().find(|path| path.symlink_metadata().is_ok());
        Ok(self.table.clone().or_else(from_env).or_else(found).map(Table::open).transpose()?)
    }
}

fn usual_places() -> impl Iterator<Item = PathBuf> {
    std::iter::once(CHECKOUT_PATH.into()).chain(Table::user_path())
}

fn not_found(consequence: &str) -> String {
    let places: Vec<String> = usual_places().map(|path| console::name(&path)).collect();
    format!(
        "no table in $BUBBLE_TABLE, {} (build one with \"build-tables\" or \"make tables\"){consequence}",
        places.join(" or ")
    )
}
