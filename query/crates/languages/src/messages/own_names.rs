//! Messages of compilers and programs, as the student would have got them at home: with their own
//! file names, and with no path of the teacher's machine.

use std::path::{self, MAIN_SEPARATOR_STR, Path};

use bubble_text::printable_lines;

use crate::encoding::Decoder;

pub struct OwnNames {
    /// The grader's names for files and folders, each with the text to show instead.
    renamed: Vec<(String, String)>,
    decoder: Decoder,
}

impl OwnNames {
    pub fn new(mut renamed: Vec<(String, String)>, decoder: Decoder) -> Self {
        // Compilers on Windows write either slash.
        let other_slash =
            |(name, own): &(String, String)| (name.replace(MAIN_SEPARATOR_STR, "/"), own.clone());
        renamed.extend(Vec::from_iter(renamed.iter().map(other_slash)));
        Self { renamed, decoder }
    }

    /// A message that is safe to show. The folders that it names must still exist.
    pub fn clean(&self, message: &[u8]) -> String {
        // A compiler's own words are UTF-8, and the lines that it quotes may not be.
        let lines =
            message.split_inclusive(|&byte| byte == b'\n').map(|line| self.decoder.decode(line));
        let message = printable_lines(&String::from_iter(lines));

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
        let fitting = self.renamed.iter().filter(|(name, _)| text.starts_with(name));
        match fitting.max_by_key(|(name, _)| name.len()) {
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

    #[test]
    fn messages_get_the_students_names_and_lose_the_teachers_paths() {
        let home = tempfile::TempDir::with_prefix("Ms Lee ").unwrap();
        let library = home.path().join("lib");
        std::fs::create_dir(&library).unwrap();
        let build = home.path().join("build").join("");
        let renamed = [("plain.py", "My 2048.PY"), ("../copy/", ""), (build.to_str().unwrap(), "")];
        let renamed = renamed.map(|(name, own)| (name.into(), own.into()));
        let names = OwnNames::new(renamed.into(), Decoder::default());
        for (message, cleaned) in [
            (
                format!("File \"{}\", line 2", build.join("plain.py").display()),
                "File \"My 2048.PY\", line 2",
            ),
            (
                format!("File \"{}\", line 9", library.join("json.py").display()),
                "File \".../json.py\", line 9",
            ),
            ("../copy/lib/tiles.h:3: my_plain.py".into(), "lib/tiles.h:3: my_plain.py"),
            ("a /= b / c; // d /no/such/e".into(), "a /= b / c; // d /no/such/e"),
        ] {
            assert_eq!(names.clean(message.as_bytes()), cleaned);
        }
    }
}
