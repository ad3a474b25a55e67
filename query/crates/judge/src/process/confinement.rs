//! What a stranger's command may reach. Only Linux enforces it, with Landlock.

use std::fs;
use std::path::{Path, PathBuf};

pub use self::system::{confine, shortcomings};

const SYSTEM: [&str; 15] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/proc",
    "/sys",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// Where a prefix keeps programs and their parts.
const TOOL_FOLDERS: [&str; 6] = ["bin", "shims", "lib", "lib64", "libexec", "include"];

/// The paths that may be read: the system and the toolchains, less any secrets that lie within them.
pub struct Reach {
    secrets: Vec<PathBuf>,
    pub paths: Vec<PathBuf>,
}

impl Reach {
    /// The home folder is a secret too, and so is `/usr/src`, where containers keep their work.
    pub fn new(secrets: impl IntoIterator<Item = PathBuf>) -> Self {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let usual = home
            .iter()
            .flat_map(|home| [home.clone(), home.join(".local")])
            .chain(["/usr/src".into()]);
        let secrets = secrets.into_iter().chain(usual).filter_map(|path| path.canonicalize().ok());
        let mut reach = Self { secrets: secrets.collect(), paths: Vec::new() };
        SYSTEM.iter().for_each(|path| reach.allow(Path::new(path)));
        // Free Pascal keeps its settings there if it was installed without root.
        home.iter().for_each(|home| reach.allow(&home.join(".fpc.cfg")));
        reach
    }

    /// Allows the installation that a file or folder is part of, such as `~/.pyenv` for a shim.
    pub fn allow_toolchain(&mut self, part: &Path) {
        for part in [part.to_owned()].into_iter().chain(part.canonicalize()) {
            let is_tool_folder =
                |folder: &&Path| TOOL_FOLDERS.iter().any(|name| folder.ends_with(name));
            let prefix = match part.ancestors().find(is_tool_folder) {
                _ if part.join("bin").is_dir() => Some(&*part),
                Some(folder) => folder.parent(),
                None => None,
            };
            match prefix.and_then(|prefix| prefix.canonicalize().ok()) {
                // A prefix that holds the teacher's files holds more than a toolchain.
                Some(prefix) if self.secrets.iter().any(|secret| secret.starts_with(&prefix)) => {
                    TOOL_FOLDERS.iter().for_each(|name| self.allow(&prefix.join(name)));
                }
                Some(prefix) => self.allow(&prefix),
                None => self.allow(&part),
            }
        }
    }

    /// Landlock can only allow. So a folder with a secret in it is allowed entry by entry.
    fn allow(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if self.secrets.contains(&path)
            || self.paths.iter().any(|allowed| path.starts_with(allowed))
        {
            return;
        }
        if !self.secrets.iter().any(|secret| secret.starts_with(&path)) {
            return self.paths.push(path);
        }
        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        // A link could lead anywhere. Where it leads is allowed or not in its own right.
        entries
            .filter(|entry| !entry.path().is_symlink())
            .for_each(|entry| self.allow(&entry.path()));
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::process::Command;

    use landlock::{
        ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr,
        RulesetCreated, RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
    };

    /// What of it this kernel lacks is left out.
    const WANTED: ABI = ABI::V6;

    /// Lets the command read these paths, and write only in the current folder.
    pub fn confine(command: &mut Command, readable: &[PathBuf]) -> io::Result<()> {
        let mut rules = Some(rules(readable).map_err(io::Error::other)?);
        let restrict = move || {
            rules
                .take()
                .map(RulesetCreated::restrict_self)
                .transpose()
                .map(drop)
                .map_err(io::Error::other)
        };
        // SAFETY: a warden has only one thread when it forks, so the child may do anything.
        unsafe { command.pre_exec(restrict) };
        Ok(())
    }

    fn rules(readable: &[PathBuf]) -> Result<RulesetCreated, RulesetError> {
        // A device that root made in its own folder would reach anything.
        let in_own_folder =
            AccessFs::from_all(WANTED) & !(AccessFs::MakeBlock | AccessFs::MakeChar);
        Ruleset::default()
            .handle_access(AccessFs::from_all(WANTED))?
            .handle_access(AccessNet::from_all(WANTED))?
            .scope(Scope::from_all(WANTED))?
            .create()?
            .add_rules(path_beneath_rules(readable, AccessFs::from_read(WANTED)))?
            .add_rules(path_beneath_rules([".", "/dev/null"], in_own_folder))
    }

    /// What this system cannot enforce, if anything.
    pub fn shortcomings() -> Option<&'static str> {
        let strict = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
        if strict().handle_access(AccessFs::from_all(ABI::V1)).is_err() {
            Some("this kernel has no Landlock, so submissions run with all your rights")
        } else if strict().handle_access(AccessFs::Truncate).is_err() {
            Some(
                "this kernel's Landlock is old, so submissions can use the network and empty your files",
            )
        } else if strict().handle_access(AccessNet::ConnectTcp).is_err() {
            Some("this kernel's Landlock is old, so submissions can use the network")
        } else {
            None
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn confine(_: &mut std::process::Command, _: &[std::path::PathBuf]) -> std::io::Result<()> {
        Ok(())
    }

    pub fn shortcomings() -> Option<&'static str> {
        Some("only Linux can confine submissions, so they run with all your rights")
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_toolchain_is_allowed_but_no_secret_within_it() {
        let top = tempfile::tempdir().unwrap();
        let root = top.path().canonicalize().unwrap();
        for folder in [
            "conda/bin",
            "conda/share",
            "work/bin/class",
            "work/bin/tools",
            "work/lib",
            "work/letters",
        ] {
            fs::create_dir_all(root.join(folder)).unwrap();
        }
        let mut reach = Reach::new([root.join("work/bin/class")]);
        reach.allow_toolchain(&root.join("conda/bin/g++"));
        reach.allow_toolchain(&root.join("work/bin/fpc"));
        let own =
            Vec::from_iter(reach.paths.iter().filter_map(|path| path.strip_prefix(&root).ok()));
        assert_eq!(own, ["conda", "work/bin/tools", "work/lib"]);
    }
}
