//! The command line, and the folder in which everything runs.

use std::num::NonZero;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::measure::{QUERY, TABLE};

/// The builders, as commands in the scratch folder.
pub const BUILDER: &str = "./build-tables";
pub const OTHER_BUILDER: &str = "other/build-tables";
pub const AVX2_BUILDERS: [&str; 2] = ["avx2/build-tables", "other-avx2/build-tables"];

#[derive(clap::Parser)]
pub struct Options {
    /// The folder of the release programs
    #[arg(long)]
    programs: PathBuf,
    /// Where to keep the inputs meanwhile
    #[arg(long)]
    scratch: PathBuf,
    /// Other query programs to compare with, between commas; grading takes only the first
    #[arg(long, value_delimiter = ',')]
    other: Vec<PathBuf>,
    /// Another release's build-tables to compare with
    #[arg(long)]
    pub other_builder: Option<PathBuf>,
    /// Our build-tables and another release's, both compiled without AVX-512
    #[arg(long, num_args = 2, value_names = ["OURS", "OTHER"], action = clap::ArgAction::Set)]
    pub avx2_builders: Vec<PathBuf>,
    /// How often to run each pair of builders
    #[arg(long, default_value = "3")]
    pub pairs: NonZero<usize>,
    /// A full table to copy, instead of building one
    #[arg(long)]
    table: Option<PathBuf>,
    /// What to measure [default: all]
    sections: Vec<Section>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Section {
    Building,
    Batches,
    Grading,
}

impl Options {
    pub fn wants(&self, section: Section) -> bool {
        self.sections.is_empty() || self.sections.contains(&section)
    }

    /// Our `query` and then the others, as commands in the scratch folder.
    pub fn queries(&self) -> Vec<String> {
        // Each has a folder of its own, as two may have the same name.
        let others = self.other.iter().zip(1..).map(|(path, number)| {
            format!("other-{number}/{}", path.file_name().unwrap_or_default().display())
        });
        std::iter::once(QUERY.into()).chain(others).collect()
    }

    /// Changes to a new folder, which holds the programs and the table under their usual names.
    pub fn enter_scratch_folder(&self) -> Result<TempDir> {
        fs::create_dir_all(&self.scratch)?;
        let folder = TempDir::new_in(self.scratch.canonicalize()?)?;
        let link = |program: &Path, name: &str| -> Result<()> {
            let program = program.canonicalize().with_context(|| program.display().to_string())?;
            let link = folder.path().join(name);
            fs::create_dir_all(link.parent().expect("it is in the folder"))?;
            Ok(symlink(program, link)?)
        };
        link(&self.programs.join("query"), QUERY)?;
        link(&self.programs.join("build-tables"), BUILDER)?;
        if let Some(builder) = &self.other_builder {
            link(builder, OTHER_BUILDER)?;
        }
        for (builder, name) in self.avx2_builders.iter().zip(AVX2_BUILDERS) {
            link(builder, name)?;
        }
        for (other, name) in self.other.iter().zip(&self.queries()[1..]) {
            link(other, name)?;
        }
        if let Some(table) = &self.table {
            let copied = fs::copy(table, folder.path().join(TABLE));
            copied.with_context(|| table.display().to_string())?;
        }
        env::set_current_dir(&folder)?;
        Ok(folder)
    }
}
