//! Students' names, sources and output in old encodings.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bubble_text::{printable, shown};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1251};

/// Shows one student's texts in their own letters. What is compiled and judged stays bytes.
#[derive(Clone, Copy, Default)]
pub struct Decoder(Option<&'static Encoding>);

impl Decoder {
    /// Guesses the old encoding of those texts that are not UTF-8. More text gives a better guess.
    pub fn guess(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        let (mut has_any, mut is_cyrillic) = (false, true);
        for text in texts.into_iter().filter(|text| !is_utf8(text.as_ref())) {
            has_any |= detector.feed(text.as_ref(), false);
            is_cyrillic &= has_only_words_of_1251(text.as_ref());
        }
        Self(has_any.then(|| {
            if is_cyrillic { WINDOWS_1251 } else { detector.guess(None, Utf8Detection::Deny) }
        }))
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
        shown(self.decode_path(path.as_ref()))
    }

    /// A piece of the decoded `name` as the bytes that it was, which no other guess changes.
    pub fn undo(self, piece: String, name: &OsStr) -> String {
        let old = self.0.filter(|_| name.to_str().is_none());
        old.map(|old| printable(&old.encode(&piece).0)).unwrap_or(piece)
    }
}

/// The detector needs several words, and takes `так` for Chinese. So a text is in Windows-1251 if that
/// makes whole Ukrainian or Russian words of all that is not ASCII. Azerbaijani mixes its own letters
/// with ASCII ones.
fn has_only_words_of_1251(text: &[u8]) -> bool {
    let text = WINDOWS_1251.decode(text).0.replace("\\n", " ").replace("\\t", " ");
    let mut words = text.split(|letter: char| letter.is_ascii() && !letter.is_alphabetic());
    words.all(|word| {
        word.is_ascii()
            || word
                .chars()
                .all(|letter| matches!(letter, 'А'..='я') || "ІіЇїЄєҐґЁё".contains(letter))
    })
}

/// A text may be cut short in the middle of a letter.
fn is_utf8(text: &[u8]) -> bool {
    str::from_utf8(text)
        .err()
        .is_none_or(|error| error.error_len().is_none() && !text[..error.valid_up_to()].is_ascii())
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
            (WINDOWS_1251, "так"),
            (WINDOWS_1251, r#"puts("\nитог");"#),
            (WINDOWS_1254, "// üçün"),
            (WINDOWS_1251, "Сума: 24"),
            (WINDOWS_1251, "// сума"),
            (WINDOWS_1251, "бали 24"),
            (WINDOWS_1254, "Cavabı yazın: 24"),
            (WINDOWS_1254, "Lövhe üçün xal: 24"),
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
