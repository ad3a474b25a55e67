//! Compiles Pascal.

use std::ffi::OsString;

use anyhow::Result;
use bubble_sandbox::Report;

use super::dialect::Dialect;
use super::workshop::{Workshop, program_file};
use crate::source::{Language, Submission};

/// Free Pascal refuses a larger `-Cs`.
const MAX_STACK: u64 = 67_107_839;

/// Under `{$S+}` a program holds its stack to a size that was guessed when it started, which on Unix
/// is 8 MB at most. This unit takes that bound away, and leaves the judge's own.
const STACK_UNIT_FILE: &str = "whole_stack.pas";
const STACK_UNIT: &str =
    "{$mode fpc} unit whole_stack; interface implementation begin StackBottom := nil end.\n";

impl Workshop<'_> {
    pub(super) fn compile_pascal(
        &mut self,
        submission: &Submission,
        dialect: Dialect,
    ) -> Result<Report> {
        let main = submission.main();
        self.write(&self.folder_of(main).join(STACK_UNIT_FILE), STACK_UNIT.as_bytes())?;
        let stack = match cfg!(windows) {
            true => format!("-Cs{}", self.toolchains.memory.min(MAX_STACK)),
            false => "-Fawhole_stack".into(),
        };
        let flags = ["-dONLINE_JUDGE", "-FE.", &format!("-o{}", program_file()), &stack];
        let mut command =
            self.toolchains.tools[&Language::Pascal].with(&[&flags, dialect.flags].concat());
        for part in submission.sources[1..].iter().filter(|part| part.is_copied()) {
            // The compiler finds a name in lower case, however the program spells it.
            let name = part.path.file_name().unwrap_or_default().to_ascii_lowercase();
            let path = part.path.with_file_name(name);
            if !self.in_copy(&path).exists() {
                self.write(&self.in_copy(&path), &part.bytes)?;
            }
            // An editor's project would name the folders of its units and included files.
            for flag in ["-Fu", "-Fi"] {
                let mut word = OsString::from(flag);
                word.push(Self::way_to(&path.with_file_name("")));
                command.push(word);
            }
        }
        command.push(self.plain_copy(main, "pas")?.into());
        self.run(command, main)
    }
}
