//! The paths that a confined command may read.

use std::fs;
use std::path::{Path, PathBuf};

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
/// The folders in which an installation such as `~/.local` keeps programs and their parts.
const TOOL_FOLDERS: [&str; 6] = ["bin", "shims", "lib", "lib64", "libexec", "include"];

/// The system and the toolchains, less any secrets that lie within them.
pub struct ReadablePaths {
    secrets: Vec<PathBuf>,
    pub paths: Vec<PathBuf>,
}

impl ReadablePaths {
    /// The home folder is a secret too, and so is `/usr/src`, where containers keep their work.
    pub fn new(mut secrets: Vec<PathBuf>) -> Self {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        secrets.extend(home.iter().flat_map(|home| [home.clone(), home.join(".local")]));
        secrets.push("/usr/src".into());
        let secrets = secrets.into_iter().filter_map(|path| path.canonicalize().ok());
        let mut readable = Self { secrets: secrets.collect(), paths: Vec::new() };
        SYSTEM.iter().for_each(|path| readable.allow(Path::new(path)));
        // Free Pascal keeps its settings there if it was installed without root.
        home.iter().for_each(|home| readable.allow(&home.join(".fpc.cfg")));
        readable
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

    /// Allows a file or folder that the teacher named. Of a folder that is itself a secret, such as
    /// the home folder, it allows the header files.
    pub fn allow_named(&mut self, path: &Path) {
        self.allow(path);
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let is_header = entry.path().extension().is_some_and(|end| end == "h" || end == "hpp");
            if is_header && entry.file_type().is_ok_and(|kind| kind.is_file()) {
                self.allow(&entry.path());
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
        // A link is skipped, as it could lead out of the folder.
        entries
            .filter(|entry| !entry.path().is_symlink())
            .for_each(|entry| self.allow(&entry.path()));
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
        let mut readable = ReadablePaths::new(vec![root.join("work/bin/class")]);
        readable.allow_toolchain(&root.join("conda/bin/g++"));
        readable.allow_toolchain(&root.join("work/bin/fpc"));
        let own =
            Vec::from_iter(readable.paths.iter().filter_map(|path| path.strip_prefix(&root).ok()));
        assert_eq!(own, ["conda", "work/bin/tools", "work/lib"]);
    }
}
