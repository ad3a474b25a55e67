//! Students' names, sources and output, as text that is safe to show.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bubble_input::printable;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::locale;

/// Shows one student's texts in their own letters. What is compiled and judged stays bytes.
#[derive(Clone, Copy, Default)]
pub struct Decoder(Option<&'static Encoding>);

impl Decoder {
    /// Guesses the old encoding of those texts that are not UTF-8. More text gives a better guess.
    pub fn guess(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut has_any = false;
        for text in texts.into_iter().filter(|text| !is_utf8(text.as_ref())) {
            has_any |= detector.feed(text.as_ref(), false);
        }
        Self(has_any.then(|| detector.guess(locale::encoding_hint(), Utf8Detection::Deny)))
    }

    /// If all the student's sources were UTF-8, a text that is not gets a guess of its own.
    pub fn decode(self, text: &[u8]) -> String {
        let old = self.0.filter(|_| !is_utf8(text)).or_else(|| Self::guess([text]).0);
        old.unwrap_or(UTF_8).decode(text).0.into_owned()
    }

    /// With each of its parts in UTF-8. An archive from Windows leaves other names on Linux.
    pub fn decode_path(self, path: &Path) -> PathBuf {
        let decode = |part: &OsStr| match (part.to_str(), self.0) {
            (None, Some(old)) => old.decode_without_bom_handling(part.as_encoded_bytes()).0.into(),
            _ => self.decode(part.as_encoded_bytes()),
        };
        path.to_str().map_or_else(|| path.iter().map(decode).collect(), PathBuf::from)
    }

    /// In its own letters, and safe to show.
    pub fn show(self, path: impl AsRef<Path>) -> String {
        name(self.decode_path(path.as_ref()))
    }

    /// A piece of the decoded `name` as the bytes that it was, which no other guess changes.
    pub fn undo(self, piece: String, name: &OsStr) -> String {
        let old = self.0.filter(|_| name.to_str().is_none());
        old.map(|old| printable(&old.encode(&piece).0)).unwrap_or(piece)
    }
}

/// A text may be cut short in the middle of a letter.
fn is_utf8(text: &[u8]) -> bool {
    str::from_utf8(text)
        .err()
        .is_none_or(|error| error.error_len().is_none() && !text[..error.valid_up_to()].is_ascii())
}

/// [`printable`] text that keeps its lines, whatever ends them.
pub fn lines(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    ");
    Vec::from_iter(text.trim_end().lines().map(|line| printable(line.trim_end().as_bytes())))
        .join("\n")
}

/// The name of a person or a file. Bytes that are not UTF-8 are escaped.
pub fn name(name: impl AsRef<OsStr>) -> String {
    printable(name.as_ref().as_encoded_bytes())
}

/// At most so many letters, and dots for the rest.
pub fn shortened(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// Printing the number again rules out `+4`, `04` and `-0`.
pub fn plain_integer(word: &[u8]) -> Option<i64> {
    let number = str::from_utf8(word).ok()?.parse::<i64>().ok()?;
    (number.to_string().as_bytes() == word).then_some(number)
}

/// Orders runs of digits by their value, so that `2` and `02` both come before `10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    sort_key(a).cmp(sort_key(b))
}

/// Each number with its length, so that shorter ones come first, and each other byte after them all.
fn sort_key(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| {
        let zeros = run[..run.len() - 1].iter().take_while(|&&digit| digit == b'0').count();
        let length = if run[0].is_ascii_digit() { run.len() - zeros } else { usize::MAX };
        (length, &run[zeros..])
    })
}

/// Where `words` stand in `text`, but not as the end of a longer word.
pub fn word_starts<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = usize> + 'a {
    let places = text.match_indices(words).map(|(at, _)| at);
    places.filter(|&at| !text[..at].ends_with(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, IBM866, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1254};

    use super::*;

    #[test]
    fn old_encodings_show_in_their_own_letters() {
        for (encoding, text) in [
            (WINDOWS_1251, "Введите поле: 24"),
            (WINDOWS_1251, "Ответ: 24"),
            (WINDOWS_1251, "Відповідь: 24"),
            (IBM866, "Введите поле: 24"),
            (WINDOWS_1250, "Wpisz wartości płytek, później wciśnij Enter: 24"),
            (WINDOWS_1254, "Sayıları giriniz: 24"),
            (SHIFT_JIS, "答えは24です"),
            (GBK, "请输入棋盘：24"),
            (UTF_8, "Cavab ə: 24"),
        ] {
            assert_eq!(Decoder::default().decode(&encoding.encode(text).0), text);
        }
    }

    #[test]
    fn a_short_text_gets_the_encoding_of_its_authors_sources() {
        let [source, short] =
            ["// Читаем поле и считаем очки", "да"].map(|text| WINDOWS_1251.encode(text).0);
        let decoder = Decoder::guess([&*source, "// ə".as_bytes()]);
        assert_eq!([decoder.decode(&short), decoder.decode("‘ə’".as_bytes())], ["да", "‘ə’"]);
    }
}
