//! Messages of compilers and programs, as the student would have got them at home: with their own
//! file names, and with no path of the teacher's machine.

use std::cmp::Reverse;
use std::path::{self, MAIN_SEPARATOR_STR, Path};

use super::evidence::Code;
use crate::source::Submission;
use crate::text;

/// The judge's names for a program's files and folders, each with what stands for it in a message.
#[derive(Default)]
pub struct OwnNames(Vec<(String, String)>, pub(super) Code);

impl OwnNames {
    /// `folder` is where the submission is built.
    pub fn new(submission: &Submission, folder: &Path) -> Self {
        let mut folders = vec![folder.to_owned()];
        folders.extend(folder.canonicalize());
        let mut names = Vec::new();
        for source in submission.compiled() {
            let copy = source.place.file_name().unwrap_or_default();
            names.push((text::name(copy), source.file_name().to_owned()));
            let parents = source.place.ancestors().skip(1).filter(|one| one.parent().is_some());
            folders.extend(parents.map(Path::to_owned));
        }
        for folder in folders {
            let prefix = text::name(folder) + MAIN_SEPARATOR_STR;
            // Compilers on Windows write either slash.
            names.push((prefix.replace(MAIN_SEPARATOR_STR, "/"), String::new()));
            names.push((prefix, String::new()));
        }
        names.sort_by_key(|(name, _)| Reverse(name.len()));
        Self(names, Code::of(submission))
    }

    /// A message that is safe to show. The folders that it names must still exist.
    pub fn clean(&self, message: &[u8]) -> String {
        // A compiler's own words are UTF-8, and the lines that it quotes may not be.
        let lines = message.split_inclusive(|&byte| byte == b'\n').map(text::decode);
        let message = text::lines(&String::from_iter(lines));

        let mut cleaned = String::new();
        let mut rest = message.as_str();
        let mut is_word_start = true;
        while let Some(letter) = rest.chars().next() {
            if is_word_start && let Some((len, replacement)) = self.replacement(rest) {
                cleaned += replacement;
                rest = &rest[len..];
                is_word_start = replacement.is_empty();
            } else {
                cleaned.push(letter);
                rest = &rest[letter.len_utf8()..];
                is_word_start = !letter.is_alphanumeric() && letter != '_';
            }
        }
        cleaned
    }

    /// If the text starts with something to replace, the length of that, and what takes its place.
    fn replacement(&self, text: &str) -> Option<(usize, &str)> {
        match self.0.iter().find(|(name, _)| text.starts_with(name)) {
            Some((name, own)) => Some((name.len(), own)),
            None => Some((existing_folder_len(text)?, ".../")),
        }
    }
}

/// The length of the absolute path that the text starts with, as far as that leads through folders
/// of this machine. Only asking the disk tells where a path with spaces ends.
fn existing_folder_len(text: &str) -> Option<usize> {
    let root_len = match text.as_bytes() {
        [b'/', next, ..] if cfg!(unix) && *next != b'/' => 1,
        [b'A'..=b'Z' | b'a'..=b'z', b':', b'\\' | b'/', ..] if cfg!(windows) => 3,
        _ => return None,
    };
    let ends = text.match_indices(path::is_separator).map(|(at, _)| at + 1);
    let ends =
        ends.filter(|&end| end > root_len).take_while(|&end| Path::new(&text[..end]).is_dir());
    // Without a name in it, as in `/../`, it is no path of this machine.
    ends.last().filter(|&end| text[root_len..end].contains(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Language;

    #[test]
    fn messages_get_the_students_names_and_lose_the_teachers_paths() {
        let home = tempfile::TempDir::with_prefix("Ms Lee ").unwrap();
        let library = home.path().join("lib");
        std::fs::create_dir(&library).unwrap();
        let submission = Submission::new(Path::new("src/My 2048.PY"), Language::Python, [].into());
        let build = home.path().join("build");
        let names = OwnNames::new(&submission, &build);
        for (message, cleaned) in [
            (
                format!("File \"{}\", line 2", build.join(&submission.main().place).display()),
                "File \"My 2048.PY\", line 2",
            ),
            (
                format!("File \"{}\", line 9", library.join("json.py").display()),
                "File \".../json.py\", line 9",
            ),
            ("folder_1/_/tiles.h:3: my_source_1.py".into(), "tiles.h:3: my_source_1.py"),
            ("a /= b / c; // d /no/such/e".into(), "a /= b / c; // d /no/such/e"),
        ] {
            assert_eq!(names.clean(message.as_bytes()), cleaned);
        }
    }
}
