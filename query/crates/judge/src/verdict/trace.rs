//! Reads what a dying program wrote on standard error.

use crate::source::Language;

/// Java and Python start their report of a thread's uncaught exception with this.
const DEAD_THREAD: &str = "Exception in thread ";

pub struct Trace<'a> {
    pub message: &'a str,
    /// There is none for a ready-made command.
    pub language: Option<Language>,
}

impl<'a> Trace<'a> {
    /// The line that says what went wrong. The list of calls is indented, and that line is not.
    pub fn cause(&self) -> &'a str {
        let mut lines =
            self.message.lines().filter(|line| !line.starts_with(' ') && !line.is_empty());
        // Other threads may have written more after it.
        let is_exception =
            |line: &&str| is_dead_java_thread(line) || line.starts_with("Caused by: ");
        lines.clone().rfind(is_exception).or(lines.next_back()).unwrap_or_default()
    }

    /// The exit code is 0 though a thread died. Python's threads count only if the answer is missing
    /// or wrong, as that changes no mark.
    pub fn shows_a_dead_thread(&self, has_right_answer: bool) -> bool {
        match self.language {
            Some(Language::Java) => self.message.lines().any(is_dead_java_thread),
            Some(Language::Python) => !has_right_answer && self.message.contains(DEAD_THREAD),
            _ => false,
        }
    }

    pub fn shows_refused_memory(&self) -> bool {
        let signs = ["MemoryError", "std::bad_alloc", "EOutOfMemory", "Runtime error 203"];
        signs.iter().any(|sign| self.cause().contains(sign))
    }

    /// Python and Java ignore the signal that would kill others, and get this error instead.
    pub fn shows_too_large_a_file(&self) -> bool {
        self.cause().contains("File too large")
    }

    /// Python finds syntax errors only when it runs. Then it names the place, such as `a.py:2`, but
    /// no function. A file in an old encoding is not counted, as its syntax may be right.
    pub fn place_of_syntax_error(&self) -> Option<String> {
        let cause = self.cause();
        let is_syntax_error = self.language == Some(Language::Python)
            && ["SyntaxError", "IndentationError", "TabError"]
                .iter()
                .any(|kind| cause.starts_with(kind))
            && !cause.to_lowercase().contains("utf-8");
        let place = self.message.lines().rev().find_map(|line| line.strip_prefix("  File \""))?;
        let (file, line) = place.rsplit_once("\", line ")?;
        // `<string>` is what the program gave to `eval`.
        let is_in_a_source = !file.starts_with('<') && line.parse::<u32>().is_ok();
        (is_syntax_error && is_in_a_source).then(|| format!("{file}:{line}"))
    }
}

/// Such as `Exception in thread "main" java.lang.Error`. Without memory, the JVM has other words.
fn is_dead_java_thread(line: &str) -> bool {
    let report = line.split_once(DEAD_THREAD).map_or("", |(_, report)| report);
    report.starts_with('"') && report.contains("\" ")
        || line.contains("thrown from the UncaughtExceptionHandler")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_syntax_error_in_a_source_is_one() {
        for (message, place) in [
            (
                "  File \"a b.py\", line 2\n    if x\n        ^\nSyntaxError: expected ':'",
                Some("a b.py:2"),
            ),
            (
                "  File \"a.py\", line 1, in <module>\n  File \"b.py\", line 7\nTabError: tabs",
                Some("b.py:7"),
            ),
            (
                "  File \"a.py\", line 1, in <module>\n  File \"<string>\", line 1\nSyntaxError: x",
                None,
            ),
            ("  File \"a.py\", line 1, in <module>\nSyntaxError: raised by hand", None),
            ("  File \"a.py\", line 1\nSyntaxError: Non-UTF-8 code starting with", None),
        ] {
            let trace = Trace { message, language: Some(Language::Python) };
            assert_eq!(trace.place_of_syntax_error().as_deref(), place, "{message}");
        }
    }
}
