//! Students' names, sources and output, as text that is safe to show.

use std::ffi::OsStr;

use bubble_input::printable;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::locale;

/// Shows one student's texts in their own letters. What is compiled and judged stays bytes.
#[derive(Clone, Copy, Default)]
pub struct Decoder(Option<&'static Encoding>);

impl Decoder {
    /// Guesses the old encoding of those texts that are not UTF-8. More text gives a better guess.
    pub fn guess<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let mut has_any = false;
        for text in texts.into_iter().filter(|text| !is_utf8(text)) {
            has_any = true;
            detector.feed(text, false);
        }
        Self(has_any.then(|| detector.guess(locale::encoding_hint(), Utf8Detection::Deny)))
    }

    /// If all the student's sources were UTF-8, a text that is not gets a guess of its own.
    pub fn decode(self, text: &[u8]) -> String {
        let old = self.0.filter(|_| !is_utf8(text)).or_else(|| Self::guess([text]).0);
        old.unwrap_or(UTF_8).decode(text).0.into_owned()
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
