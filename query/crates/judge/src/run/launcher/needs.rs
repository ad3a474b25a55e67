//! What a ready-made program or a script must read in order to start.

use std::path::{Path, PathBuf};
use std::{env, fs};

use bubble_sandbox::ReadablePaths;

use super::{is_executable, start_of};

/// The endings of the files from which programs load code.
const MODULES: [&str; 14] =
    ["py", "pyc", "js", "mjs", "cjs", "rb", "pl", "pm", "lua", "sh", "class", "jar", "dll", "so"];
/// The variables that tell a program where its runtime and its libraries are.
const INSTALLATIONS: [&str; 4] = ["CONDA_PREFIX", "DOTNET_ROOT", "JAVA_HOME", "LD_LIBRARY_PATH"];

pub struct Needs {
    pub readable: ReadablePaths,
    /// The folders in which it looks for modules.
    pub listable: Vec<PathBuf>,
    secrets: Vec<PathBuf>,
    /// The real paths of the folders that several submissions share.
    shared_folders: Vec<PathBuf>,
}

impl Needs {
    pub fn new(secrets: &[PathBuf], shared_folders: &[PathBuf]) -> Self {
        let secrets =
            Vec::from_iter(secrets.iter().chain(shared_folders).flat_map(fs::canonicalize));
        let mut readable = ReadablePaths::new(secrets.clone());
        for folders in INSTALLATIONS.into_iter().filter_map(env::var_os) {
            let folders = env::split_paths(&folders).filter(|folder| folder.is_absolute());
            folders.for_each(|folder| readable.allow_named(&folder));
        }
        Self { readable, listable: Vec::new(), secrets, shared_folders: shared_folders.into() }
    }

    /// A file or folder that the command names, with the modules beside the file.
    pub fn add_path(&mut self, path: &Path) {
        let Ok(path) = path.canonicalize() else { return };
        self.readable.allow_named(&path);
        if path.is_dir() {
            self.add_modules(&path, &path);
        } else if let Some(folder) = path.parent() {
            if !self.shared_folders.iter().any(|shared| shared == folder) {
                self.add_modules(folder, &path);
            }
            self.add_interpreters(&path);
        }
    }

    /// A program, by its path or its name on `PATH`, with its installation.
    pub fn add_program(&mut self, name: &Path) {
        let Ok(program) = which::which(name) else { return };
        self.readable.allow_toolchain(&program);
        // Other programs lie in a `bin`. This one lies at the top of its installation.
        let dotnet = program.canonicalize().ok().filter(|real| real.ends_with("dotnet"));
        if let Some(installation) = dotnet.as_deref().and_then(Path::parent) {
            self.readable.allow_named(installation);
        }
    }

    /// That of a script's `#!` line, and the programs on `PATH` that `env` or a shell will start.
    fn add_interpreters(&mut self, script: &Path) {
        let start = start_of(script);
        let text = String::from_utf8_lossy(&start);
        let Some(text) = text.strip_prefix("#!") else { return };
        let line = text.lines().next().unwrap_or_default();
        let interpreter = Path::new(line.split_whitespace().next().unwrap_or_default());
        if is_executable(interpreter) {
            self.add_program(interpreter);
        }
        let is_for_a_shell = line.split_whitespace().any(|word| word.ends_with("sh"));
        let words = if is_for_a_shell { text } else { line }.split_whitespace();
        // A student wrote them, so a path among them opens nothing.
        for name in words.filter(|word| !word.contains('/')) {
            self.add_program(Path::new(name));
        }
    }

    /// Goes down for as long as it finds modules. Links are skipped, as they could lead anywhere.
    fn add_modules(&mut self, folder: &Path, main: &Path) {
        let mut folders = Vec::new();
        let mut has_modules = main.starts_with(folder);
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let (path, Ok(kind)) = (entry.path(), entry.file_type()) else { continue };
            if kind.is_file() && is_module(&path, main) {
                self.readable.allow_named(&path);
                has_modules = true;
            } else if kind.is_dir() && !self.secrets.iter().any(|one| one.starts_with(&path)) {
                folders.push(path);
            }
        }
        if has_modules {
            self.listable.push(folder.into());
            for inner in folders {
                match inner.file_name().unwrap_or_default().as_encoded_bytes() {
                    b"node_modules" => self.readable.allow_named(&inner),
                    [b'.', ..] => {}
                    _ => self.add_modules(&inner, main),
                }
            }
        }
    }
}

/// Node.js also reads `package.json`, and .NET reads `app.runtimeconfig.json` beside `app.dll`.
fn is_module(file: &Path, main: &Path) -> bool {
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("json") => file.ends_with("package.json") || file.file_prefix() == main.file_prefix(),
        Some(ending) => MODULES.contains(&ending),
        None => false,
    }
}
