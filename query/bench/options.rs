//! The command line, and the folder in which everything runs.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::checkout::EARLIER;
use crate::measure::{BUILDER, QUERY, TABLE};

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
    /// An earlier commit to compare with; its query comes before the others
    #[arg(long)]
    pub against: Option<String>,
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
        let earlier = self.against.as_ref().map(|_| EARLIER.program("query"));
        [QUERY.into()].into_iter().chain(earlier).chain(self.others()).collect()
    }

    /// Each has a folder of its own, as two may have the same name.
    fn others(&self) -> impl Iterator<Item = String> {
        self.other.iter().zip(1..).map(|(path, number)| {
            format!("other-{number}/{}", path.file_name().unwrap_or_default().display())
        })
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
        for (other, name) in self.other.iter().zip(self.others()) {
            link(other, &name)?;
        }
        if let Some(table) = &self.table {
            let copied = fs::copy(table, folder.path().join(TABLE));
            copied.with_context(|| table.display().to_string())?;
        }
        env::set_current_dir(&folder)?;
        Ok(folder)
    }
}
