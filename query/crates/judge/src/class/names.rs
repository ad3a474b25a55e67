//! People's names, compared as people compare them.

use bubble_coach::Problem;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const APOSTROPHES: [char; 9] = ['\'', '’', '‘', 'ʼ', 'ʻ', 'ʹ', '′', '`', '´'];

/// The same for names that differ only in letter case, Unicode form or apostrophes.
pub fn folded(name: &str) -> String {
    let plain = String::from_iter(name.trim().replace(APOSTROPHES, "").nfkc());
    // Through the capitals, Azerbaijani `ı` becomes `i`, and `İ` an `i` with a second dot.
    plain.to_uppercase().to_lowercase().replace("i\u{307}", "i").nfc().collect()
}

/// The [folded] words: `9а`, `маряна` and `2048` in `9А Мар'яна_2048`.
pub fn words(text: &str) -> Vec<String> {
    let is_between_words = |letter: char| !letter.is_alphanumeric() && !is_combining_mark(letter);
    folded(text).split(is_between_words).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// The same for `Ann Lee` and `lee_ann`.
pub fn sorted_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.sort();
    words
}

/// `Sagird` for `Şagird`, as it is typed on another keyboard.
pub fn without_accents(name: &str) -> String {
    folded(name).nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}

/// `Red` and `1` for `Red (1)`, as a second download of `Red` is called.
pub fn split_copy_number(name: &str) -> (&str, &str) {
    let split = name.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    match split.filter(|(_, number)| number.parse::<u64>().is_ok()) {
        Some((original, number)) => (original.trim_end(), number),
        None => (name, ""),
    }
}

/// Whether a text has this address, and not as a part of a longer one such as `ann.red@example.org`
/// or `red@example.org.ua`. A number or a problem may be joined to it, as in `2048_red@example.org`.
pub fn has_address(text: &str, address: &str) -> bool {
    let (text, address) = (folded(text), folded(address));
    let is_of_an_address = |one: char| one.is_ascii_alphanumeric() || "._-+".contains(one);
    text.match_indices(&address).any(|(at, _)| {
        let before = text[..at].rsplit(|one| !is_of_an_address(one)).next().unwrap_or_default();
        let after = text[at + address.len()..].split(|one| !is_of_an_address(one) || one == '_');
        let is_no_name = |word: &String| {
            is_number(word) || Problem::ALL.iter().any(|problem| problem.name() == word)
        };
        let mut domains = after.take(1).flat_map(|rest| rest.split('.').skip(1));
        words(before).iter().all(is_no_name) && domains.all(is_number)
    })
}

pub fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

/// `2048` and `.py` for `2048.py`.
pub fn split_extension(file: &str) -> (&str, &str) {
    file.split_at(file.rfind('.').filter(|&dot| dot > 0).unwrap_or(file.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_form_and_apostrophe_do_not_count() {
        for spellings in [
            ["Мар'яна Синій", "МАР’ЯНА СИНІИ\u{306}", "марʼяна синій"],
            ["İlkin Qızıl", "ILKIN QIZIL", "I\u{307}lkin qizil"],
            ["Weiß", "WEISS", "Ｗeiss"],
        ] {
            assert_eq!(spellings.map(folded), [spellings[0]; 3].map(folded));
        }
        assert_ne!(folded("Синій"), folded("Синіи"));
        assert_eq!(words("9А Мар'яна_2048"), ["9а", "маряна", "2048"]);
    }
}
