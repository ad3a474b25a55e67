//! Looks in a line for the characters that a student cannot tell from the right ones.

use std::ops::Range;

use bubble_locale::{Sentence, sentence};

use crate::source::tokens::{is_name, offset};

/// The Cyrillic letters that look like Latin ones, and those.
const CYRILLIC: &str = "асеіјкорѕхуАВСЕНІЈКМОРЅТХУ";
const LATIN: &str = "aceijkopsxyABCEHIJKMOPSTXY";

/// `tokens` are those of the whole `text`, and `line` is a range of it. Returns a place in the line,
/// and what is there. Only a name that the tool `complains_of` is looked at.
pub fn look_alike(
    text: &str,
    tokens: &[&str],
    line: Range<usize>,
    complains_of: impl Fn(&str) -> bool,
) -> Option<(Range<usize>, Sentence)> {
    let in_line = tokens.iter().filter(|token| line.contains(&offset(token, text)));
    in_line.filter(|token| complains_of(token)).find_map(|token| {
        let found = if is_name(token) { wrong_alphabet(token, tokens) } else { odd_sign(token) }?;
        let start = offset(token, text) - line.start;
        Some((start..start + token.len(), found))
    })
}

fn odd_sign(sign: &str) -> Option<Sentence> {
    let mistaken_for = |plain: char| {
        sentence!(
            "This line has the character {found}, which is not the same as {plain}. Type it again.",
            found = sign,
            plain = plain
        )
    };
    Some(match sign {
        "\u{A0}" | "\u{202F}" => sentence!(
            "This line has a no-break space, which only looks like a space. Delete it, and type a plain space."
        ),
        "\u{AD}" | "\u{200B}" | "\u{200C}" | "\u{200D}" | "\u{FEFF}" => {
            sentence!("This line has an invisible character. Delete the line, and type it again.")
        }
        "“" | "”" | "„" | "«" | "»" => mistaken_for('"'),
        "‘" | "’" => mistaken_for('\''),
        "–" | "—" | "−" => mistaken_for('-'),
        _ => return None,
    })
}

/// A name that mixes the alphabets, or that looks like another name in the source.
fn wrong_alphabet(name: &str, tokens: &[&str]) -> Option<Sentence> {
    let in_latin = |letter| {
        CYRILLIC
            .chars()
            .zip(LATIN.chars())
            .find(|&(own, _)| own == letter)
            .map_or(letter, |(_, latin)| latin)
    };
    let looks_the_same = |other: &&&str| {
        **other != name && other.chars().map(in_latin).eq(name.chars().map(in_latin))
    };
    let twin = tokens.iter().find(looks_the_same);
    let is_mixed = name.contains(|letter: char| letter.is_ascii_alphabetic())
        && name.chars().map(in_latin).all(|letter| letter.is_ascii());
    match name.chars().find(|&letter| CYRILLIC.contains(letter)) {
        Some(letter) => (is_mixed || twin.is_some()).then(|| {
            sentence!(
                "In the name {name}, the letter {letter} is Cyrillic. It only looks like the Latin one, so type it again.",
                name = name,
                letter = letter
            )
        }),
        None => twin.map(|_| {
            sentence!(
                "Here the name {name} has Latin letters, but elsewhere in the file it has a Cyrillic letter that looks the same.",
                name = name
            )
        }),
    }
}
