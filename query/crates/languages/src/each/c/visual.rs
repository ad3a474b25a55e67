//! Visual C++ as one more dialect: a header before the source, stand-ins for the headers of Windows,
//! and `int` for the `void` before `main`.

use std::path::Path;

use anyhow::Result;

use super::own_headers::included;
use crate::build::{Site, rewritten};
use crate::messages::regex;
use crate::source::Submission;

pub const FORCED_HEADER: &str = include_str!("visual.h");
/// The folder of the stand-ins, within a site.
pub const STAND_INS: &str = "stand_ins";

const EMPTY_HEADERS: [&str; 8] =
    ["stdafx.h", "pch.h", "targetver.h", "sdkddkver.h", "tchar.h", "conio.h", "dos.h", "crtdbg.h"];

/// Writes the stand-ins that the sources include, in the letter case that they use.
pub fn write_stand_ins(site: &Site) -> Result<()> {
    for text in site.files.iter().map(|file| file.text()) {
        for (name, contents) in stand_ins_in(&text) {
            site.write(Path::new(STAND_INS).join(name), contents.as_bytes())?;
        }
    }
    Ok(())
}

fn stand_ins_in(text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    let names =
        text.lines().filter_map(|line| included(line, '<', '>').or(included(line, '"', '"')));
    names.filter_map(|name| match &*name.to_lowercase() {
        "windows.h" => Some((name, include_str!("windows.h"))),
        other => EMPTY_HEADERS.contains(&other).then_some((name, "")),
    })
}

/// Whether it includes a header of Windows or of a Visual Studio project, which may bring any other along.
pub fn includes_a_stand_in(submission: &Submission) -> bool {
    stand_ins_in(&submission.searchable_text()).next().is_some()
}

pub fn has_void_main(submission: &Submission) -> bool {
    let text = submission.main().text();
    let tokens = submission.language.notation.tokens(&text);
    tokens.windows(2).any(|words| matches!(words, ["void", "main" | "_tmain"]))
}

/// On Linux the shell finds no `pause`, and the program goes on.
pub fn pauses(submission: &Submission) -> bool {
    regex(r#"(?i)^[^/\n]*\bsystem\s*\(\s*"pause"#).is_match(&submission.main().text())
}

/// Every column stays where it was.
pub fn with_int_main(source: &[u8]) -> Vec<u8> {
    rewritten(source, |text| regex(r"\bvoid(\s+(?:_t)?main\b)").replace_all(&text, "int $1").into())
}
