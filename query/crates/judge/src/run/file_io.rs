//! The files in which a program may find its test and leave its answer, under `--file-io`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use bubble_languages::Submission;
use bubble_sandbox::OUTPUT_LIMIT;

/// The most ways to spell one name that are offered.
const MAX_SPELLINGS: usize = 4;

#[derive(Clone)]
pub struct FileNames {
    /// In each letter case that the program may use. Windows, where it was written, takes any.
    pub inputs: BTreeSet<String>,
    /// In lower case.
    outputs: Vec<String>,
}

impl FileNames {
    pub fn new(submission: &Submission, problem_names: &[String]) -> Self {
        let source = submission.searchable_text();
        let mut inputs = spellings("input.txt", &source);
        inputs.insert("INPUT.TXT".into());
        let mut outputs = vec!["output.txt".to_owned()];

        let extensions = [".in", ".INP"].map(|extension| spellings(extension, &source));
        let stems = problem_names.iter().map(String::as_str).chain([submission.main().file_stem()]);
        for stem in stems.filter(|stem| can_name_a_file(stem)) {
            // A program may put the name together, as in `TASK ".inp"`.
            for stem in spellings(stem, &source) {
                inputs.extend(extensions.iter().flatten().map(|end| format!("{stem}{end}")));
            }
            outputs.push(format!("{}.out", stem.to_lowercase()));
        }
        Self { inputs, outputs }
    }

    /// Whether a path in the run's folder is one of them, in any letter case.
    pub fn contains(&self, path: &Path) -> bool {
        let mut names = self.inputs.iter().chain(&self.outputs);
        names.any(|name| path.as_os_str().eq_ignore_ascii_case(name))
    }

    /// The first output file in the folder that is not empty, up to one byte over the limit.
    /// A link is not followed, as it could lead to the answers.
    pub fn read_output(&self, folder: &Path) -> Option<Vec<u8>> {
        let ranked = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            let rank = self.outputs.iter().position(|output| *output == name)?;
            let file = entry.metadata().ok()?;
            (file.is_file() && file.len() > 0).then(|| (rank, entry.path()))
        });
        let (_, path) = ranked.min()?;
        let mut output = Vec::new();
        File::open(path).ok()?.take(OUTPUT_LIMIT as u64 + 1).read_to_end(&mut output).ok()?;
        Some(output)
    }
}

/// An input file that a source names, and that only `--file-io` would offer.
pub fn mentioned_input_file(submission: &Submission, problem_names: &[String]) -> Option<String> {
    let source = submission.searchable_text();
    let mut inputs = FileNames::new(submission, problem_names).inputs.into_iter();
    inputs.find(|name| ['"', '\''].iter().any(|quote| source.contains(&format!("{name}{quote}"))))
}

/// The word as it is given, and as the source spells it.
fn spellings(word: &str, source: &str) -> BTreeSet<String> {
    let mut spellings = BTreeSet::from([word.to_owned()]);
    for (at, _) in source.to_ascii_lowercase().match_indices(&word.to_ascii_lowercase()) {
        if spellings.len() <= MAX_SPELLINGS {
            spellings.insert(source[at..at + word.len()].into());
        }
    }
    spellings
}

fn can_name_a_file(stem: &str) -> bool {
    (1..200).contains(&stem.len()) && !stem.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|'])
}
