//! Pairs the inputs in a folder of tests with their answer files.

mod list;
mod names;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::mem::take;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bubble_text::{natural_order, shown};

use self::names::{Role, TestFile, classify, loose_name};

/// No answer file is as large as this, and any compiled program is.
const PROGRAM_SIZE: u64 = 4096;

/// The files of one test. There should be one of each.
#[derive(Default)]
pub struct TestFiles {
    name: PathBuf,
    pub inputs: Vec<PathBuf>,
    pub answers: Vec<PathBuf>,
    /// Whether the name of one of them leaves no doubt that this is a test.
    is_certain: bool,
}

/// The tests in `folder` and below, in natural order. Hidden and unrelated files are left out.
pub fn scan(folder: &Path) -> Result<Vec<TestFiles>> {
    ensure!(folder.is_dir(), "{}: no such folder", shown(folder));
    let mut tests = group_by_name(folder, list::list(folder)?);
    pair_loosely(&mut tests);
    drop_doubtful_files(&mut tests);
    tests.iter_mut().for_each(drop_compiled_programs);
    tests.retain(|test| !test.inputs.is_empty() || !test.answers.is_empty());
    tests.sort_by(|a, b| natural_order(&a.name.to_string_lossy(), &b.name.to_string_lossy()));
    Ok(tests)
}

fn group_by_name(folder: &Path, mut paths: Vec<PathBuf>) -> Vec<TestFiles> {
    // A file with no extension comes last, as its answer file may tell what it is.
    paths.sort_by_key(|path| path.extension().is_none());
    let mut tests = BTreeMap::<PathBuf, TestFiles>::new();
    for path in paths {
        let file = match tests.get(&path) {
            Some(test) if !test.inputs.is_empty() => None,
            Some(_) => Some(TestFile { test: path.clone(), role: Role::Input, is_certain: true }),
            None => classify(&path),
        };
        let Some(file) = file else { continue };
        let test = tests.entry(file.test.clone()).or_default();
        test.name = file.test;
        test.is_certain |= file.is_certain;
        match file.role {
            Role::Input => test.inputs.push(folder.join(path)),
            Role::Answer => test.answers.push(folder.join(path)),
        }
    }
    tests.into_values().collect()
}

/// Gives each lone answer to the lone input whose name differs only in letter case, or in a folder
/// such as `in` for `out`.
fn pair_loosely(tests: &mut [TestFiles]) {
    let lone_inputs = tests.iter().enumerate().filter(|(_, test)| test.answers.is_empty());
    let lone_inputs: HashMap<_, _> =
        lone_inputs.map(|(index, test)| (loose_name(&test.name), index)).collect();
    for index in 0..tests.len() {
        if tests[index].inputs.is_empty()
            && let Some(&input) = lone_inputs.get(&loose_name(&tests[index].name))
        {
            let answers = take(&mut tests[index]).answers;
            tests[input].answers.extend(answers);
        }
    }
}

/// Beside certain tests, a file such as `in/notes.txt` is no test, unless some like it make a pair.
fn drop_doubtful_files(tests: &mut Vec<TestFiles>) {
    let is_doubtful_pair =
        |test: &TestFiles| !test.is_certain && !test.inputs.is_empty() && !test.answers.is_empty();
    if tests.iter().any(|test| test.is_certain) && !tests.iter().any(is_doubtful_pair) {
        tests.retain(|test| test.is_certain);
    }
}

/// `a.out` is an answer file only if it has an input, and is small.
fn drop_compiled_programs(test: &mut TestFiles) {
    let has_input = !test.inputs.is_empty();
    let is_small = |path: &Path| fs::metadata(path).is_ok_and(|file| file.len() < PROGRAM_SIZE);
    test.answers.retain(|path| !path.ends_with("a.out") || has_input && is_small(path));
}
