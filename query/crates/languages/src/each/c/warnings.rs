//! The warnings that may bear on a wrong answer, in GCC and Clang alike.

use crate::build::rewritten;

pub const TELLING: [&str; 9] = [
    "-Wuninitialized",
    "-Wreturn-type",
    "-Warray-bounds",
    "-Wsequence-point",
    "-Wparentheses",
    "-Wempty-body",
    "-Wmisleading-indentation",
    "-Wunused-value",
    "-Wformat",
];
/// The ends of further such warnings, which those flags bring along or which need no flag.
const ALSO_TELLING: [&str; 7] = [
    "-uninitialized]",
    "-Waggressive-loop-optimizations]",
    "-Wunsequenced]",
    "-Wunused-comparison]",
    "-Woverflow]",
    "-Wconstant-conversion]",
    "-Wformat=]",
];
const MAX_WARNINGS: usize = 3;

/// The first few that are about a file in the student's `folder`, each with the lines that it quotes.
pub fn telling(message: &[u8], folder: &[u8]) -> Vec<u8> {
    let folder = String::from_iter(folder.iter().copied().map(char::from));
    let is_telling = |line: &str| {
        let flag = line.rsplit_once('[').map_or("", |(_, flag)| flag);
        let has_the_flag = TELLING.iter().any(|own| flag.starts_with(own))
            || ALSO_TELLING.iter().any(|end| flag.ends_with(end));
        // `a && b || c` gets the same flag as `if (a = b)`, and is usually meant.
        let is_only_style = flag.contains("parentheses") && !line.contains("assignment");
        line.starts_with(&folder) && line.contains(": warning: ") && has_the_flag && !is_only_style
    };
    rewritten(message, |message| {
        let mut warnings = Vec::new();
        let mut lines = message.lines().peekable();
        while let Some(line) = lines.find(|line| is_telling(line)) {
            let source =
                lines.next_if(|next| !next.contains(": warning: ") && !next.contains(": note: "));
            let warning = [Some(line), source, lines.next_if(|next| next.contains('^'))];
            if warnings.len() < MAX_WARNINGS && !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
        Vec::from_iter(warnings.into_iter().flatten().flatten()).join("\n")
    })
}
