//! The environment of a stranger's command.

use std::ffi::OsStr;
use std::process::Command;
use std::{env, io};

/// The variables that toolchains need. Others may hold secrets, even where their names start
/// alike, as `HOMEBREW_GITHUB_API_TOKEN` and `NIX_CONFIG` do.
const NAMES: &str = "PATH HOME USER JAVA_HOME LD_LIBRARY_PATH LIBRARY_PATH CPATH CONDA_PREFIX \
    PYENV_ROOT PYENV_VERSION ASDF_DIR ASDF_DATA_DIR ASDF_PYTHON_VERSION ASDF_JAVA_VERSION \
    RUSTUP_HOME RUSTUP_TOOLCHAIN DOTNET_ROOT GOROOT \
    PPC_CONFIG_PATH PPC_EXEC_PATH QEMU_LD_PREFIX NIX_LD NIX_LD_LIBRARY_PATH SDKROOT DEVELOPER_DIR \
    PATHEXT HOMEDRIVE HOMEPATH USERPROFILE SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC LOCALAPPDATA";
/// The starts of the names that Nix's compilers read, which end in the name of a target.
const FAMILIES: [&str; 4] =
    ["NIX_CC_WRAPPER_", "NIX_BINTOOLS_WRAPPER_", "NIX_CFLAGS_", "NIX_LDFLAGS"];

const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// Leaves it what toolchains need, and the current folder for its temporary files.
pub fn make_bare(command: &mut Command) -> io::Result<()> {
    let folder = env::current_dir()?;
    command.env_clear().envs(env::vars_os().filter(|(name, _)| is_needed(name)));
    command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, &folder)));
    command.envs([("LC_ALL", LOCALE), ("CCACHE_DISABLE", "1")]);
    Ok(())
}

fn is_needed(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    let name = if cfg!(windows) { name.to_uppercase().into() } else { name };
    NAMES.split(' ').any(|needed| name == needed)
        || FAMILIES.iter().any(|start| name.starts_with(start))
}
