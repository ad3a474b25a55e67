//! Reads what a compiler printed.

/// The linker names no severity, and the compiler's own line after it only says that it failed.
const LINKER_ERRORS: [&str; 3] =
    ["undefined reference to ", "multiple definition of ", "relocation truncated to fit"];
const ERRORS: [&str; 3] = ["error: ", "Error: ", "Fatal: "];
const REMARKS: [&str; 2] = ["warning: ", "note: "];

/// The line of the first error, and what it says after the place and the severity.
pub fn first_error(message: &str) -> Option<(&str, &str)> {
    let find = |marks| own_lines(message).find_map(|line| Some((line, from_mark(marks, line)?)));
    find(&LINKER_ERRORS).or_else(|| {
        let (line, words) = find(&ERRORS)?;
        Some((line, words.split_once(": ")?.1))
    })
}

/// The file and line of each warning, such as `a.cpp:7`, and what it says.
pub fn warnings(message: &str) -> impl Iterator<Item = (&str, &str)> {
    own_lines(message).filter_map(|line| {
        let (place, words) = line.split_once(": warning: ")?;
        Some((place.rsplit_once(':')?.0, words))
    })
}

/// The line from one of these marks on, unless another kind of mark comes before it, as in
/// `warning: #warning error: x`.
fn from_mark<'a>(marks: &[&str], line: &'a str) -> Option<&'a str> {
    let all = LINKER_ERRORS.iter().chain(&ERRORS).chain(&REMARKS);
    let (at, mark) = all.filter_map(|mark| Some((word_starts(line, mark).next()?, mark))).min()?;
    marks.contains(mark).then_some(&line[at..])
}

/// Where `words` stand in `text`, but not as the end of a longer word.
fn word_starts<'a>(text: &'a str, words: &'a str) -> impl Iterator<Item = usize> + 'a {
    let places = text.match_indices(words).map(|(at, _)| at);
    places.filter(|&at| !text[..at].ends_with(char::is_alphanumeric))
}

/// Leaves out the lines that quote the source, which may hold any word. GCC indents them, and Clang
/// and `javac` put a `^` under them.
fn own_lines(message: &str) -> impl Iterator<Item = &str> {
    let points_up = |line: &str| line.contains('^') && line.chars().all(|c| " ^~".contains(c));
    let with_next = message.lines().zip(message.lines().skip(1).chain([""]));
    with_next.filter_map(move |(line, next)| {
        (!line.starts_with(' ') && !points_up(next)).then_some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_compilers_own_words_count() {
        for (message, words) in [
            ("a.c:1:9: warning: w\nputs(\"error: x\");\n~~ ^\na.c:2:1: error: y", "y"),
            ("a.c:1:9: warning: w\n    1 | // undefined reference to x\na.c:2:1: error: y", "y"),
            ("a.c:1:2: warning: #warning error: x\na.c:2:1: fatal error: y: z", "y: z"),
            ("a.c:1:2: error: #error undefined reference to x", "#error undefined reference to x"),
            ("a.pas(1,2) Fatal: y\nFatal: Compilation aborted", "y"),
            (
                "a.pas(3) Error: Error while linking\ns.pp:(.text): relocation truncated to fit: y",
                "relocation truncated to fit: y",
            ),
        ] {
            assert_eq!(first_error(message).unwrap().1, words);
        }
        let message = "a.cpp:7:1: warning: x\n// b:1:1: warning: y\n^";
        assert_eq!(Vec::from_iter(warnings(message)), [("a.cpp:7", "x")]);
    }
}
