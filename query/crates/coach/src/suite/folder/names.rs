//! What a file's name says about it, in the usual conventions for folders of tests.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

/// One of a test's files.
pub struct TestFile {
    /// The name that all files of this test share.
    pub test: PathBuf,
    pub role: Role,
    /// Whether an extension, or a name like `input0.txt`, leaves no doubt that this is a test.
    pub is_certain: bool,
}

/// What the file at `path` is, if it belongs to a test.
pub fn classify(path: &Path) -> Option<TestFile> {
    let stem = lowercase(path.file_stem());
    let parent = path.parent()?;
    let folder_role = role_of_folder(&lowercase(parent.file_name()));
    let base = if folder_role.is_some() { parent.parent()? } else { parent };
    let file = |test, role, is_certain| Some(TestFile { test, role, is_certain });
    match (&*lowercase(path.extension()), prefix(&stem)) {
        ("in" | "dat", _) => file(path.with_extension(""), Role::Input, true),
        ("ans" | "out" | "ok" | "sol" | "a", _) => {
            file(path.with_extension(""), Role::Answer, true)
        }
        // `input0.txt` and `out1.txt`
        ("txt", Some((word, role))) => {
            let (own_word, label) = path.file_stem()?.to_str()?.split_at_checked(word.len())?;
            let kind = if is_whole(word) { "input" } else { "in" };
            file(base.join(format!("{kind}/{kind}{label}.txt")), role, is_whole(own_word))
        }
        // `input.1`
        (number, Some((word, role))) if stem == word && is_number(number) => {
            file(base.join(format!("input.{number}")), role, false)
        }
        // Polygon's `01`
        ("", _) if is_number(&stem) && folder_role != Some(Role::Answer) => {
            file(path.into(), Role::Input, true)
        }
        // `in/a.txt`
        ("txt" | "", _) if stem != "readme" => file(path.with_extension(""), folder_role?, false),
        _ => None,
    }
}

/// The word that a name such as `input0` or `out_1` starts with, and what that makes of the file.
fn prefix(stem: &str) -> Option<(&'static str, Role)> {
    ["input", "output", "in", "out"].into_iter().find_map(|word| {
        let label = stem.strip_prefix(word)?;
        // `info` is no input.
        let fits = is_whole(word)
            || label.is_empty()
            || is_number(label.trim_start_matches(['_', '-', '.']));
        fits.then_some((word, role_of_folder(word)?))
    })
}

fn is_whole(word: &str) -> bool {
    matches!(word, "input" | "output")
}

fn role_of_folder(name: &str) -> Option<Role> {
    match name {
        "in" | "input" | "inputs" => Some(Role::Input),
        "out" | "output" | "outputs" => Some(Role::Answer),
        _ => None,
    }
}

/// A test's name in lower case, and without folders such as `in` and `out`.
pub fn loose_name(test: &Path) -> Vec<String> {
    let folders = test.parent().into_iter().flatten().map(|part| lowercase(Some(part)));
    let folders = folders.filter(|folder| role_of_folder(folder).is_none());
    folders.chain([lowercase(test.file_name())]).collect()
}

pub fn lowercase(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
