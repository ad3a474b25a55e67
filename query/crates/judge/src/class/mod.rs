//! Reads a class's folder: who handed in which programs.

mod download;
mod nested;
mod owner;
mod problems;
mod programs;
mod unused;
mod walk;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};

use self::download::{Download, Upload};
pub use self::problems::Problems;
pub use self::programs::Program;
pub use self::unused::Unused;
use crate::text;

/// Its texts are safe to show.
pub struct Class {
    pub contestants: Vec<Contestant>,
    /// What belongs to no contestant.
    pub unused: Vec<Unused>,
    /// Signs that this is not the folder that the teacher meant.
    pub warnings: Vec<String>,
}

pub struct Contestant {
    pub name: String,
    /// Unlike the name, this stays the same when a namesake joins.
    pub identity: String,
    pub programs: Vec<Program>,
    pub unused: Vec<Unused>,
}

/// The contest's own folders, which may lie in the class's.
pub struct OwnFolders<'a> {
    pub results: &'a Path,
    pub tests: Option<&'a Path>,
}

impl Class {
    pub fn scan(folder: &Path, problems: &Problems, own: &OwnFolders) -> Result<Self> {
        let Download { uploads, unused } =
            Download::read(folder, problems, own.results, own.tests)?;
        if uploads.is_empty() {
            let files =
                unused.iter().take(5).map(|file| format!("\n  {}: {}", file.path, file.why));
            bail!(
                "{}: no contestants; give each a folder of their own in it{}",
                text::name(folder),
                String::from_iter(files)
            );
        }
        let mut namesakes = HashMap::<&str, usize>::new();
        for upload in &uploads {
            *namesakes.entry(&upload.owner.name).or_default() += 1;
        }
        let contestant =
            |upload: &Upload| Contestant::new(upload, namesakes[&*upload.owner.name] > 1, problems);
        Ok(Self {
            contestants: uploads.iter().map(contestant).collect(),
            warnings: nested::warnings(&uploads, problems),
            unused,
        })
    }

    pub fn all_unused(&self) -> impl Iterator<Item = &Unused> {
        self.unused.iter().chain(self.contestants.iter().flat_map(|contestant| &contestant.unused))
    }

    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.contestants.iter().flat_map(|contestant| &contestant.programs)
    }
}

impl Contestant {
    fn new(upload: &Upload, has_namesake: bool, problems: &Problems) -> Self {
        let (programs, left_over) = programs::find(&upload.files, problems);
        let mut unused = upload.unused.clone();
        for (file, why) in left_over {
            unused.push(Unused::new(&file.path, &file.name, why));
        }
        unused.sort_by(|a, b| a.path.cmp(&b.path));
        let identity = upload.owner.full_name();
        let name = if has_namesake { identity.clone() } else { upload.owner.name.clone() };
        Self { name, identity, programs, unused }
    }
}
