//! Splits a source into words and signs, without its comments.

/// How a language writes what is not code. Each pair opens and closes it, and `"\n"` is a line's end.
pub struct Notation {
    pub comments: &'static [(&'static str, &'static str)],
    /// What is one token whatever it holds, such as a raw string or a directive.
    pub verbatim: &'static [(&'static str, &'static str)],
    /// The quotes of the strings in which a backslash is an escape.
    pub quotes: &'static str,
}

impl Notation {
    pub const LIKE_C: Self =
        Self { comments: &[("//", "\n"), ("/*", "*/")], verbatim: &[], quotes: "\"'" };

    /// Each token is a name, a number, a literal with its quotes, a directive or one sign, and is a
    /// slice of the text. A space that is not ASCII is a sign, as it is an error in most languages.
    pub fn tokens<'a>(&self, mut text: &'a str) -> Vec<&'a str> {
        let mut tokens = Vec::new();
        loop {
            text = text.trim_ascii_start();
            let Some(first) = text.chars().next() else { return tokens };
            let verbatim = enclosed_len(text, self.verbatim);
            if let Some(comment) = enclosed_len(text, self.comments).filter(|_| verbatim.is_none())
            {
                text = &text[comment..];
                continue;
            }
            let end_of =
                |belongs: fn(char) -> bool| text.find(|one| !belongs(one)).unwrap_or(text.len());
            let (token, rest) = text.split_at(verbatim.unwrap_or_else(|| match first {
                _ if self.quotes.contains(first) => string_len(text, first),
                // C++ may write a number as 1'000.
                '0'..='9' => end_of(|letter| is_letter(letter) || letter == '\''),
                _ if is_letter(first) => end_of(is_letter),
                _ => first.len_utf8(),
            }));
            tokens.push(token);
            text = rest;
        }
    }
}

pub fn is_name(token: &str) -> bool {
    !token.starts_with(|first: char| first.is_ascii_digit()) && token.chars().all(is_letter)
}

/// Where a token starts in the text that it is a slice of.
pub fn offset(token: &str, text: &str) -> usize {
    token.as_ptr().addr() - text.as_ptr().addr()
}

/// Each token with the number of braces that are open around it.
pub fn with_depths<'a>(tokens: &[&'a str]) -> impl Iterator<Item = (usize, &'a str)> {
    tokens.iter().scan(0_usize, |depth, &token| {
        *depth = depth.saturating_sub(usize::from(token == "}"));
        let around = *depth;
        *depth += usize::from(token == "{");
        Some((around, token))
    })
}

fn is_letter(letter: char) -> bool {
    letter.is_alphanumeric() || "_$".contains(letter)
}

/// If the text starts with the first of a pair, its length up to the end of the second.
fn enclosed_len(text: &str, pairs: &[(&str, &str)]) -> Option<usize> {
    pairs.iter().find_map(|&(open, close)| {
        let inside = text.strip_prefix(open)?;
        let end = match close {
            "\n" => inside.find(['\n', '\r']),
            _ => inside.find(close).map(|at| at + close.len()),
        };
        Some(end.map_or(text.len(), |end| open.len() + end))
    })
}

/// One that is not closed ends with its line.
fn string_len(text: &str, quote: char) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if letter == quote || letter == '\n' {
            return at + 1;
        }
    }
    text.len()
}
