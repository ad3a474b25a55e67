//! What a regrade needs to know of the last grading. It is replaced together with the results.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use bubble_text::shown;
use serde::{Deserialize, Serialize};

use crate::layout::STATE;
use crate::rules::Rules;
use crate::standings::{Standing, or_empty};

/// A change that an earlier release would misread needs the next number, and a migration.
const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct State {
    /// Only a migration may fail to find them.
    pub rules: Option<Rules>,
    /// If the tests were generated.
    pub tests: Option<Generated>,
    pub contestants: Vec<Graded>,
    /// The CRC-32 of each file as it was written, by its line in the manifest.
    pub checksums: BTreeMap<String, u32>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Generated {
    pub seed: u64,
    pub count: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Graded {
    pub name: String,
    /// The file of their page.
    pub page: String,
    /// See [`PageName::checksum`](super::PageName::checksum). Release 1.1.0 had none.
    pub checksum: Option<String>,
    /// The score and the verdict, by the problem's name. Only a migration may fail to find them.
    pub marks: Option<BTreeMap<String, (String, String)>>,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    state: T,
}

impl State {
    /// There is none in a new folder, nor in the results of a release before 2.0.0.
    pub fn read(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(STATE);
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            text => text.with_context(|| shown(&path))?,
        };
        let damaged = || format!("{}: it is damaged; delete it, and grade again", shown(&path));
        let Versioned::<()> { format, .. } = serde_json::from_slice(&text).with_context(damaged)?;
        ensure!(
            format == FORMAT,
            "{}: a later release wrote these results, in format {format}; use that release, or give another --out",
            shown(folder)
        );
        let state: Self = serde_json::from_slice(&text).with_context(damaged)?;
        let is_a_file_name =
            |page: &str| Path::new(page).file_name().is_some_and(|name| name == page);
        ensure!(state.contestants.iter().all(|one| is_a_file_name(&one.page)), damaged());
        Ok(Some(state))
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(&Versioned { format: FORMAT, state: self })
            .expect("its keys are text")
    }
}

impl Graded {
    pub fn of(standing: &Standing, checksum: &str) -> Self {
        let marks = standing.marks.iter().map(|mark| {
            let score = or_empty(mark.points());
            (mark.problem.name().into(), (score, mark.verdict.to_string()))
        });
        Self {
            name: standing.name.clone(),
            page: standing.page.clone(),
            checksum: Some(checksum.into()),
            marks: Some(marks.collect()),
        }
    }
}
