//! The environment of a stranger's command.

use std::ffi::OsString;
use std::process::Command;
use std::{env, io};

/// The variables that toolchains need, by the start of their names. Others may hold secrets.
const PASSED_ON: [&str; 19] = [
    "PATH",
    "HOME",
    "USER",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "LIBRARY_PATH",
    "CPATH",
    "PYENV_",
    "CONDA_PREFIX",
    "ASDF_",
    "NIX_",
    "QEMU_",
    "PPC_",
    "SDKROOT",
    "DEVELOPER_DIR",
    "SYSTEM",
    "WINDIR",
    "COMSPEC",
    "LOCALAPPDATA",
];

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Leaves it what toolchains need, and the current folder for its temporary files.
pub fn make_bare(command: &mut Command) -> io::Result<()> {
    let is_needed = |name: &OsString| {
        let name = name.to_string_lossy().to_uppercase();
        PASSED_ON.iter().any(|start| name.starts_with(start))
    };
    let folder = env::current_dir()?;
    command.env_clear().envs(env::vars_os().filter(|(name, _)| is_needed(name)));
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &folder)));
    command.envs([("LC_ALL", LOCALE), ("PYTHONUTF8", "1"), ("CCACHE_DISABLE", "1")]);
    Ok(())
}
