//! Systems that confine nothing.

use std::io;
use std::path::PathBuf;
use std::process::Command;

/// # Safety
///
/// None here. It is `unsafe` to match Linux, where this process must have only one thread.
pub unsafe fn confine(_: &mut Command, _: &[PathBuf], _: &[PathBuf], _: bool) -> io::Result<()> {
    Ok(())
}

pub fn shortcomings() -> Option<&'static str> {
    Some("only Linux can confine submissions, so they run with all your rights")
}
