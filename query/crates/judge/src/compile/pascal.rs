//! The command that compiles Pascal.

use std::ffi::OsString;

use super::tool::Tool;
use crate::source::Submission;

/// Free Pascal refuses a larger `-Cs`.
const MAX_STACK: u64 = 67_107_839;

/// Under `{$S+}` a program holds its stack to a size that was guessed when it started, which on Unix
/// is 8 MB at most. This unit takes that bound away, and leaves the judge's own.
pub const STACK_UNIT_FILE: &str = "whole_stack.pas";
pub const STACK_UNIT: &str =
    "{$mode fpc} unit whole_stack; interface implementation begin StackBottom := nil end.\n";

/// The command that makes `program`, in a folder that holds the [`STACK_UNIT`].
pub fn command(tool: &Tool, submission: &Submission, program: &str, stack: u64) -> Vec<OsString> {
    let main = &submission.main().place;
    let mut flags = vec!["-dONLINE_JUDGE".to_owned(), "-FE.".into(), format!("-o{program}")];
    if !tool.has_flag(|flag| flag.starts_with("-M")) {
        // These are what each editor compiles its own projects with.
        match main.extension().and_then(|extension| extension.to_str()) {
            Some("dpr") => flags.push("-Mdelphi".into()),
            Some("lpr") => flags.extend(["-Mobjfpc".into(), "-Scghi".into()]),
            _ => {}
        }
    }
    flags.push(match cfg!(windows) {
        true => format!("-Cs{}", stack.min(MAX_STACK)),
        false => "-Fawhole_stack".into(),
    });
    let mut words = tool.words.clone();
    words.extend(flags.into_iter().map(OsString::from));
    words.push(main.into());
    words
}
