//! Pairs the inputs in a folder of tests with their answer files, in the usual conventions.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use bubble_input::shown;
use walkdir::WalkDir;

const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 3] = ["out", "output", "outputs"];
/// What Kattis and Polygon keep their validators' and checkers' own tests in.
const OTHER_FOLDERS: [&str; 5] =
    ["invalid_input", "invalid_inputs", "invalid_output", "validator-tests", "checker-tests"];
/// No answer file is as large as this, and any compiled program is.
const PROGRAM_SIZE: u64 = 4096;

/// The files of one test. There should be one of each.
#[derive(Default)]
pub struct Files {
    pub inputs: Vec<PathBuf>,
    pub answers: Vec<PathBuf>,
    /// Whether an extension or a name like `input0.txt` says that this is a test.
    is_certain: bool,
}

impl Files {
    fn is_paired(&self) -> bool {
        !self.inputs.is_empty() && !self.answers.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Answer,
}

/// The tests in `folder` and below, in natural order. Hidden and unrelated files are left out.
pub fn scan(folder: &Path) -> Result<Vec<Files>> {
    ensure!(folder.is_dir(), "{}: no such folder", shown(folder));
    let paths = list(folder)?;
    let mut tests = BTreeMap::<PathBuf, Files>::new();
    // A file with no extension comes last, as its answer file may tell what it is.
    let (bare, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| path.extension().is_none());
    for path in others.into_iter().chain(bare) {
        let has_answer = tests.get(&path).map(|files| files.inputs.is_empty());
        let found = match has_answer {
            Some(is_input) => is_input.then(|| (path.clone(), Role::Input, true)),
            None => classify(&path),
        };
        if let Some((name, role, is_certain)) = found {
            let files = tests.entry(name).or_default();
            if role == Role::Input { &mut files.inputs } else { &mut files.answers }
                .push(folder.join(path));
            files.is_certain |= is_certain;
        }
    }

    let mut tests = Vec::from_iter(tests);
    pair_loosely(&mut tests);
    // Among tests of a certain kind, a lone `in/notes.txt` is no test.
    let kinds = [true, false].map(|kind| {
        tests.iter().any(|(_, files)| files.is_certain == kind && (kind || files.is_paired()))
    });
    tests.retain_mut(|(_, files)| {
        let is_lone = files.inputs.is_empty();
        files.answers.retain(|path| {
            !path.ends_with("a.out")
                || !is_lone && fs::metadata(path).is_ok_and(|file| file.len() < PROGRAM_SIZE)
        });
        (files.is_certain || kinds != [true, false]) && files.inputs.len() + files.answers.len() > 0
    });
    tests.sort_by(|(a, _), (b, _)| natural_order(&a.to_string_lossy(), &b.to_string_lossy()));
    Ok(tests.into_iter().map(|(_, files)| files).collect())
}

/// The paths under `folder` of the files that could belong to a test.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let inner = |path: &Path| path.strip_prefix(folder).unwrap_or(path).to_owned();
    let is_left_out = |path: &Path| {
        let (path, name) = (inner(path), lowercase(path.file_name()));
        let in_statement = path.iter().any(|part| lowercase(Some(part)).starts_with("statement"));
        path != Path::new("")
            && (name.starts_with('.')
                || OTHER_FOLDERS.contains(&&*name)
                || in_statement
                    && name.starts_with("example.")
                    && !name.ends_with(".in")
                    && !name.ends_with(".ans")
                    && !name.ends_with(".out"))
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let mut paths = Vec::new();
    for entry in walk.filter_entry(|entry| !is_left_out(entry.path())) {
        match entry {
            Ok(entry) => paths.extend(entry.file_type().is_file().then(|| inner(entry.path()))),
            // A link to nothing only matters if it should have been a test.
            Err(error)
                if error.path().is_some_and(|path| {
                    is_left_out(path) || !path.exists() && classify(&inner(path)).is_none()
                }) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(paths)
}

fn lowercase(part: Option<&std::ffi::OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The name that a test's files share, what this one is, and whether that is [certain](Files).
fn classify(path: &Path) -> Option<(PathBuf, Role, bool)> {
    let (stem, extension, parent) =
        (lowercase(path.file_stem()), lowercase(path.extension()), path.parent()?);
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let folder_role = match &*lowercase(parent.file_name()) {
        name if INPUT_FOLDERS.contains(&name) => Some(Role::Input),
        name if ANSWER_FOLDERS.contains(&name) => Some(Role::Answer),
        _ => None,
    };
    let base = if folder_role.is_some() { parent.parent()? } else { parent };
    let sides = [
        ("input", Role::Input),
        ("output", Role::Answer),
        ("in", Role::Input),
        ("out", Role::Answer),
    ];
    let prefixed = sides.into_iter().find_map(|(side, role)| {
        let rest = stem.strip_prefix(side)?;
        (side.ends_with("put")
            || rest.is_empty()
            || is_number(rest.trim_start_matches(['_', '-', '.'])))
        .then_some((side, rest, role))
    });
    match (&*extension, prefixed) {
        ("in" | "dat", _) => Some((path.with_extension(""), Role::Input, true)),
        ("ans" | "out" | "ok" | "sol" | "a", _) => {
            Some((path.with_extension(""), Role::Answer, true))
        }
        ("txt", Some((side, _, role))) => {
            let own = &path.file_stem()?.to_str()?;
            let is_certain = side.ends_with("put") && own.starts_with(side);
            let kind = if side.ends_with("put") { "input" } else { "in" };
            Some((
                base.join(format!("{kind}/{kind}{}.txt", own.get(side.len()..)?)),
                role,
                is_certain,
            ))
        }
        (number, Some((_, "", role))) if is_number(number) => {
            Some((base.join(format!("input.{number}")), role, false))
        }
        ("", _) if is_number(&stem) && folder_role != Some(Role::Answer) => {
            Some((path.into(), Role::Input, true))
        }
        ("txt" | "", _) if stem != "readme" => Some((path.with_extension(""), folder_role?, false)),
        _ => None,
    }
}

/// Gives each lone answer to the lone input whose name differs only in letter case, or in a folder
/// such as `in` for `out`.
fn pair_loosely(tests: &mut [(PathBuf, Files)]) {
    let loose_name = |name: &Path| {
        let folders = name.parent().into_iter().flatten().map(|part| lowercase(Some(part)));
        let is_side =
            |part: &String| INPUT_FOLDERS.iter().chain(&ANSWER_FOLDERS).any(|side| side == part);
        Vec::from_iter(folders.filter(|part| !is_side(part)).chain([lowercase(name.file_name())]))
    };
    let lone_inputs = tests.iter().enumerate().filter(|(_, (_, files))| files.answers.is_empty());
    let inputs: HashMap<_, _> =
        lone_inputs.map(|(index, (name, _))| (loose_name(name), index)).collect();
    for index in 0..tests.len() {
        if let (true, Some(&input)) =
            (tests[index].1.inputs.is_empty(), inputs.get(&loose_name(&tests[index].0)))
        {
            let answers = std::mem::take(&mut tests[index].1).answers;
            tests[input].1.answers.extend(answers);
        }
    }
}

/// Orders runs of digits by their value, so that `2` and `02` both come before `10`.
pub fn natural_order(a: &str, b: &str) -> std::cmp::Ordering {
    fn key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let zeros = run[..run.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
            (if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX }, &run[zeros..])
        })
    }
    key(a).cmp(key(b))
}
