//! Where tables live, and the command that puts one there.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// Where `make tables` puts the table, under the checkout.
pub const CHECKOUT_PATH: &str = "data/bubble.tbl";

pub(super) fn user_path() -> Option<PathBuf> {
    let (variable, under_home) = match cfg!(windows) {
        true => ("LOCALAPPDATA", r"AppData\Local"),
        false => ("XDG_DATA_HOME", ".local/share"),
    };
    let named = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let folder = named.or_else(|| Some(env::home_dir()?.join(under_home)))?;
    Some(folder.join("bubble").join("bubble.tbl"))
}

/// The command that builds a table at `path`, fit to be pasted into a shell.
pub fn rebuild_command(path: &Path, force: bool) -> String {
    let path = path.to_string_lossy();
    // A dash in front would be taken for an option.
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into() };
    format!("build-tables{} --out {}", if force { " --force" } else { "" }, quoted(&path))
}

fn quoted(word: &str) -> String {
    if word.chars().all(|letter| {
        letter.is_alphanumeric() || "/.-_:".contains(letter) || letter == MAIN_SEPARATOR
    }) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
