//! Reads the integer that a program printed, and compares it with the right answer.

use std::io::{self, BufRead};

use bubble_locale::{Sentence, sentence};
use bubble_text::{excerpt, plain_integer};

use crate::verdict::Verdict;

/// What may stand around an answer.
#[derive(Clone, Copy)]
pub struct Blanks(&'static [u8]);

impl Blanks {
    pub const TESTLIB: Self = Self(b" \t\r\n");
    pub const KATTIS: Self = Self(b" \t\r\n\x0B\x0C");
}

/// The first two words of an output. Nothing after them can change a verdict.
pub struct Reply([Vec<u8>; 2]);

impl Reply {
    /// No number is this long, so reading can stop.
    const LONGEST_WORD: usize = 100;

    pub fn read(output: impl BufRead, blanks: Blanks) -> io::Result<Self> {
        let mut words = [Vec::new(), Vec::new()];
        let mut word = 0;
        for (offset, byte) in output.bytes().enumerate() {
            match byte? {
                byte if blanks.0.contains(&byte) => word += usize::from(!words[word].is_empty()),
                byte => words[word].push(byte),
            }
            if offset == 2 && words[0] == "\u{FEFF}".as_bytes() {
                words[0].clear();
            }
            if words.get(word).is_none_or(|word| word.len() > Self::LONGEST_WORD) {
                break;
            }
        }
        Ok(Self(words))
    }

    /// The verdict, and the reason in one line.
    pub fn judge(&self, truth: i64) -> (Verdict, Sentence) {
        let [first, second] = &self.0;
        let badly_put = |why| (Verdict::PresentationError, why);
        match plain_integer(first) {
            Some(number) if number != truth => (
                Verdict::WrongAnswer,
                sentence!("expected {truth}, found {number}", truth = truth, number = number),
            ),
            Some(_) if second.is_empty() => {
                (Verdict::Accepted, sentence!("the answer is {truth}", truth = truth))
            }
            Some(_) => badly_put(sentence!(
                "expected nothing after {truth}, found \"{text}\"",
                truth = truth,
                text = excerpt(second)
            )),
            None if first.is_empty() => badly_put(sentence!("expected an integer, found nothing")),
            None if matches!(first[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => {
                badly_put(sentence!("expected an integer, found UTF-16 text"))
            }
            None => {
                badly_put(sentence!("expected an integer, found \"{text}\"", text = excerpt(first)))
            }
        }
    }
}
