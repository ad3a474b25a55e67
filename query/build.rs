//! Leaves the tables that unwind a stack out of a release for Linux. It aborts on a panic and has no
//! symbols, so they serve nothing, and they would make `query` a tenth larger. With LTO,
//! `-C force-unwind-tables=no` keeps them.

use std::path::Path;
use std::{env, fs, io};

const LINKER_SCRIPT: &str = "SECTIONS { /DISCARD/ : { *(.eh_frame) } } INSERT AFTER .text;";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    // A static C library registers its own tables when it starts, and a profiler needs them all.
    if variable("PROFILE") == "release"
        && variable("DEBUG") == "false"
        && variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_ENV") == "gnu"
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static")
    {
        let script = Path::new(&variable("OUT_DIR")).join("no_unwinding.ld");
        fs::write(&script, LINKER_SCRIPT)?;
        println!("cargo::rustc-link-arg-bin=query=-T{}", script.display());
    }
    Ok(())
}
