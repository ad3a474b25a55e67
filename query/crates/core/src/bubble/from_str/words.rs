//! The words of a line, and what they are worth.

/// Whether a character only separates or wraps words.
fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || ",;|\"[](){}'‘’“”\x1A\u{200B}\u{FEFF}".contains(mark)
}

/// A line up to its comment, or `None` if all of it is a comment or a code fence.
pub fn without_comment(line: &str) -> Option<&str> {
    let starts_comment = |&at: &usize| {
        line[..at].chars().next_back().is_none_or(is_gap) && !starts_with_failed_cell(&line[at..])
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(starts_comment);
    let text = &line[..comment.unwrap_or(line.len())];
    let is_fence = ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    (!is_fence && (comment.is_none() || !text.trim().is_empty())).then_some(text)
}

/// A spreadsheet's failed cell is `#` and a name in capitals, such as `#N/A` or `#ЗНАЧ!`.
fn starts_with_failed_cell(text: &str) -> bool {
    let unmarked = "NV YOK BRAK SAKNAS HIÁNYZIK NEDOSTUPNÝ NENÍ_K_DISPOZICI GETTING_DATA";
    let Some(rest) = text.strip_prefix('#') else { return false };
    let name = rest.split(is_gap).next().unwrap_or_default();
    let is_marked = name.contains('/') || name.ends_with(['!', '?']);
    let is_name = name.contains(char::is_alphabetic) && !name.contains(char::is_lowercase);
    // Before another cell any name will do, such as the `####` of a narrow column.
    let is_before_cell =
        matches!(rest.as_bytes()[name.len()..], [b',' | b';' | b'\t', b'0'..=b'9' | b'#', ..]);
    let is_id = name.is_empty()
        || name.contains(|mark: char| mark.is_lowercase() || matches!(mark, '1'..='9'));
    is_name && is_marked
        || is_before_cell && !is_id
        || unmarked.split(' ').any(|known| name == known)
}

/// The words of a text, without separators and wrapping.
pub fn words(text: &str) -> Vec<String> {
    let text = without_numpy(text);
    let field_ends = [';', '\t', '|', '"'];
    let are_fields = text.contains(field_ends);
    let mut words = Vec::new();
    for field in text.split(field_ends) {
        // `2,0;4,0` has decimal commas, and `2,0,4,0` has none.
        let is_decimal = |(whole, decimals): (&str, &str)| {
            whole.ends_with(char::is_numeric) && decimals.starts_with(char::is_numeric)
        };
        let has_one_comma = are_fields && field.matches(',').count() == 1;
        let has_decimal_comma = has_one_comma && field.split_once(',').is_some_and(is_decimal);
        let field = if has_decimal_comma { field.replace(',', ".") } else { field.into() };
        words.extend(field.split(is_gap).filter(|word| !word.is_empty()).map(String::from));
    }
    words
}

/// Drops the words of NumPy's `array([…], dtype=uint8)`, but none that follows a cell.
fn without_numpy(text: &str) -> String {
    let mut kept = String::new();
    let mut follows_cell = false;
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let len = rest.find(is_gap).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, after) = rest.split_at(len);
        let is_wrapping = match word {
            "array" => after.trim_start().starts_with('('),
            _ if word.starts_with("dtype=") => {
                let next = after.trim_start_matches([',', ' ', '\n']);
                next.starts_with(')') || next.is_empty() && !kept.is_empty()
            }
            _ => false,
        };
        if follows_cell || !is_wrapping {
            kept += word;
        }
        if !", \t".contains(first) {
            follows_cell = word.ends_with(char::is_numeric);
        }
        rest = after;
    }
    kept
}

pub fn is_digits(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of `4`, `+4.0` or `0.4e1`, which may be rounded. `NaN` and `inf` have none.
pub fn number(word: &str) -> Option<f64> {
    word.parse().ok().filter(|_| word.contains(char::is_numeric))
}

/// The cell that a word is exactly worth. Rounding would take `4.00000000000000000001` for 4, but a
/// cell has one digit that is not 0 before any exponent, and an empty cell has none.
pub fn cell(word: &str) -> Option<u8> {
    let value = number(word)?;
    let digits = word.split(['e', 'E']).next()?.matches(|digit| matches!(digit, '1'..='9')).count();
    (0..=4).find(|&cell| value == f64::from(cell) && digits == usize::from(cell != 0))
}

/// Whether a word is what programs and people write for a cell that has no value.
pub fn is_placeholder(word: &str) -> bool {
    let names = "nan na n/a <na> none null nil inf -inf tbd tba - – — ? _ .";
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name))
        || word.starts_with("Err:")
        || starts_with_failed_cell(word)
}
