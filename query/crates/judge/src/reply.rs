//! What a program printed, and the verdict on it.

use std::fmt;
use std::io::{self, BufRead};

use bubble_input::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    PresentationError,
    TimeLimit,
    OutputLimit,
    RuntimeError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::PresentationError => "PE",
            Self::TimeLimit => "TLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
        })
    }
}

/// The first two words of an output. Nothing after them can change a verdict.
pub struct Reply([Vec<u8>; 2]);

impl Reply {
    /// No number is this long, so reading can stop.
    const LONGEST_WORD: usize = 100;

    pub fn read(output: impl BufRead) -> io::Result<Self> {
        let (mut words, mut word) = ([Vec::new(), Vec::new()], 0);
        for (offset, byte) in output.bytes().enumerate() {
            match byte? {
                b' ' | b'\t' | b'\r' | b'\n' => word += usize::from(!words[word].is_empty()),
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
    pub fn judge(&self, truth: i64) -> (Verdict, String) {
        let [first, second] = &self.0;
        let number = str::from_utf8(first).ok().and_then(|text| text.parse::<i64>().ok());
        let badly_put = |why| (Verdict::PresentationError, why);
        // Printing the number again rules out `+4`, `04` and `-0`.
        match number.filter(|number| number.to_string().as_bytes() == first) {
            Some(number) if number != truth => {
                (Verdict::WrongAnswer, format!("expected {truth}, found {number}"))
            }
            Some(_) if second.is_empty() => (Verdict::Accepted, format!("the answer is {truth}")),
            Some(_) => {
                badly_put(format!("expected nothing after {truth}, found \"{}\"", excerpt(second)))
            }
            None if first.is_empty() => badly_put("expected an integer, found nothing".into()),
            None if matches!(first[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) => {
                badly_put("expected an integer, found UTF-16 text".into())
            }
            None => badly_put(format!("expected an integer, found \"{}\"", excerpt(first))),
        }
    }
}
