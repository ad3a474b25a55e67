//! Compiles Pascal.

use std::ffi::OsString;

use anyhow::Result;

use super::dialect::Dialect;
use super::workshop::{Workshop, program_file};
use crate::process::Report;
use crate::source::{Language, Submission};

/// Free Pascal refuses a larger `-Cs`.
const MAX_STACK: u64 = 67_107_839;

/// Under `{$S+}` a program holds its stack to a size that was guessed when it started, which on Unix
/// is 8 MB at most. This unit takes that bound away, and leaves the judge's own.
const STACK_UNIT_FILE: &str = "whole_stack.pas";
const STACK_UNIT: &str =
    "{$mode fpc} unit whole_stack; interface implementation begin StackBottom := nil end.\n";

pub fn compile(
    workshop: &mut Workshop,
    submission: &Submission,
    dialect: Dialect,
) -> Result<Report> {
    let main = submission.main();
    workshop.write(&workshop.folder_of(main).join(STACK_UNIT_FILE), STACK_UNIT.as_bytes())?;
    let mut command = workshop.toolchains.tools[&Language::Pascal].words.clone();
    let stack = match cfg!(windows) {
        true => format!("-Cs{}", workshop.toolchains.memory.min(MAX_STACK)),
        false => "-Fawhole_stack".into(),
    };
    let flags = ["-dONLINE_JUDGE", "-FE.", &format!("-o{}", program_file()), &stack];
    command.extend(flags.iter().chain(dialect.flags).map(OsString::from));
    for part in submission.sources[1..].iter().filter(|part| part.is_copied()) {
        // The compiler finds a name in lower case, however the program spells it.
        let path = part
            .path
            .with_file_name(part.path.file_name().unwrap_or_default().to_ascii_lowercase());
        if !workshop.in_copy(&path).exists() {
            workshop.write(&workshop.in_copy(&path), &part.bytes)?;
        }
        // An editor's project would name the folders of its units and included files.
        for flag in ["-Fu", "-Fi"] {
            let mut word = OsString::from(flag);
            word.push(Workshop::way_to(&path.with_file_name("")));
            command.push(word);
        }
    }
    command.push(workshop.plain_copy(main, "pas")?.into());
    workshop.run(command, main)
}
