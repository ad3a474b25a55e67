//! The paths that a confined command may read.

use std::path::{Path, PathBuf};
use std::{env, fs, mem};

const SYSTEM: [&str; 16] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
];
/// The folders in which an installation such as `~/.local` keeps programs and their parts.
const TOOL_FOLDERS: [&str; 6] = ["bin", "shims", "lib", "lib64", "libexec", "include"];
/// What marks a virtual environment of Python, which may be made in any working folder.
const VENV_SETTINGS: &str = "pyvenv.cfg";
/// The programs that come with the grader. They know all the answers.
const GRADERS_PROGRAMS: [&str; 2] = ["query", "build-tables"];

/// The system and the toolchains, less any secrets that lie within them.
#[derive(Clone)]
pub struct ReadablePaths {
    secrets: Vec<PathBuf>,
    pub paths: Vec<PathBuf>,
}

impl ReadablePaths {
    /// These are secrets too: the home folder; Cargo's, with its passwords and downloaded sources;
    /// `/usr/src`, where containers keep their work; and the grader's programs.
    pub fn new(mut secrets: Vec<PathBuf>) -> Self {
        let home = env::home_dir().filter(|home| home.parent().is_some());
        secrets
            .extend(home.iter().flat_map(|home| ["", ".local", ".cargo"].map(|to| home.join(to))));
        secrets.extend(env::var_os("CARGO_HOME").map(PathBuf::from));
        secrets.push("/usr/src".into());
        let grader = env::current_exe().unwrap_or_default();
        secrets.push(grader.clone());
        let secrets = secrets.into_iter().filter_map(|path| path.canonicalize().ok());
        let mut readable = Self { secrets: secrets.collect(), paths: Vec::new() };

        let on_path = env::var_os("PATH").unwrap_or_default();
        let usual = ["/usr/bin", "/usr/local/bin"].map(PathBuf::from);
        for folder in env::split_paths(&on_path).chain(usual).chain(grader.parent().map(Into::into))
        {
            readable.hide_graders_programs(&folder);
        }
        SYSTEM.iter().for_each(|path| readable.allow(Path::new(path)));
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
            let prefix = prefix.and_then(|prefix| prefix.canonicalize().ok());
            let beside = [Some(part.clone()), part.parent().map(Into::into), prefix.clone()];
            for folder in beside.into_iter().flatten() {
                self.hide_graders_programs(&folder);
                self.hide_graders_programs(&folder.join("bin"));
            }
            match prefix {
                Some(prefix) if self.may_hold_more_than_a_toolchain(&prefix) => {
                    self.allow(&prefix.join(VENV_SETTINGS));
                    TOOL_FOLDERS.iter().for_each(|name| self.allow(&prefix.join(name)));
                }
                Some(prefix) => self.allow(&prefix),
                None => self.allow(&part),
            }
        }
    }

    fn may_hold_more_than_a_toolchain(&self, prefix: &Path) -> bool {
        prefix.join(VENV_SETTINGS).is_file()
            || self.secrets_in(prefix).any(|secret| secret.is_dir())
    }

    /// Allows a file or folder that the teacher named. Of a folder that is itself a secret, such as
    /// the home folder, it allows the header files.
    pub fn allow_named(&mut self, path: &Path) {
        self.hide_graders_programs(path);
        self.allow(path);
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            let is_header = entry.path().extension().is_some_and(|end| end == "h" || end == "hpp");
            if is_header && entry.file_type().is_ok_and(|kind| kind.is_file()) {
                self.allow(&entry.path());
            }
        }
    }

    /// Keeps copies of the grader's programs in this folder secret, even if it is allowed already.
    fn hide_graders_programs(&mut self, folder: &Path) {
        for name in GRADERS_PROGRAMS {
            let Ok(program) = folder.join(name).canonicalize() else { continue };
            if program.is_file() && !self.secrets.contains(&program) {
                self.secrets.push(program);
                mem::take(&mut self.paths).into_iter().for_each(|path| self.allow_real(path));
            }
        }
    }

    fn allow(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        if !self.paths.iter().any(|allowed| path.starts_with(allowed)) {
            self.allow_real(path);
            // A folder that is allowed entry by entry may be asked for again.
            self.paths.sort();
            self.paths.dedup();
        }
    }

    /// Landlock can only allow. So a folder with a secret in it is allowed entry by entry.
    fn allow_real(&mut self, path: PathBuf) {
        if self.is_secret(&path) {
            return;
        }
        if self.secrets_in(&path).next().is_none() {
            return self.paths.push(path);
        }
        let entries = fs::read_dir(&path).into_iter().flatten().flatten();
        // A link is skipped, as it could lead out of the folder.
        entries
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()))
            .for_each(|entry| self.allow_real(entry.path()));
    }

    fn is_secret(&self, path: &Path) -> bool {
        // A rule holds for all the names of a file, so a hard link would open the secret itself.
        #[cfg(unix)]
        {
            use std::os::unix::fs::MetadataExt;
            let identity = |file: fs::Metadata| (file.dev(), file.ino());
            let linked = path.metadata().ok().filter(|file| file.is_file() && file.nlink() > 1);
            if let Some(linked) = linked.map(identity) {
                let mut secrets = self.secrets.iter().flat_map(fs::metadata);
                return secrets.any(|secret| identity(secret) == linked);
            }
        }
        self.secrets.iter().any(|secret| secret == path)
    }

    fn secrets_in(&self, folder: &Path) -> impl Iterator<Item = &PathBuf> {
        self.secrets.iter().filter(move |secret| secret.starts_with(folder))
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

    #[test]
    fn a_virtual_environment_opens_only_its_own_parts() {
        let top = tempfile::tempdir().unwrap();
        let root = top.path().canonicalize().unwrap();
        for folder in ["bin", "lib", "private", "tests"] {
            fs::create_dir(root.join(folder)).unwrap();
        }
        fs::write(root.join("pyvenv.cfg"), "").unwrap();
        for secrets in [vec![], vec![root.join("tests")]] {
            let mut readable = ReadablePaths::new(secrets);
            readable.allow_toolchain(&root.join("bin/python3"));
            let own = readable.paths.iter().filter_map(|path| path.strip_prefix(&root).ok());
            assert_eq!(Vec::from_iter(own), ["bin", "lib", "pyvenv.cfg"]);
        }
    }
}
