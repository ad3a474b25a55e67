//! Reads what a dying program wrote on standard error.

use crate::source::Language;

/// Java and Python start their report of a thread's uncaught exception with this.
const DEAD_THREAD: &str = "Exception in thread ";
/// How Python starts each line of a list of calls.
const PYTHON_CALL: &str = "  File \"";
const SYNTAX_ERRORS: [&str; 3] = ["SyntaxError", "IndentationError", "TabError"];
/// The statuses that `abort()` gives, on Unix and on Windows. The library says why just before.
const ABORTED: [&str; 3] = ["signal: 6", "exit code: 3", "exit code: 0xc0000409"];

pub struct Trace<'a> {
    pub message: &'a str,
    /// Such as `signal: 6 (SIGABRT)`.
    pub status: &'a str,
    /// There is none for a ready-made command.
    pub language: Option<Language>,
}

impl<'a> Trace<'a> {
    /// The line to quote as the reason, whoever wrote it. Indented lines are only lists of calls.
    pub fn cause(&self) -> &'a str {
        let mut lines =
            self.message.lines().filter(|line| !line.starts_with(' ') && !line.is_empty());
        // Other threads may have written more after it.
        let is_exception =
            |line: &&str| is_dead_java_thread(line) || line.starts_with("Caused by: ");
        lines.clone().rfind(is_exception).or(lines.next_back()).unwrap_or_default()
    }

    /// The error as the language itself reported it, such as `KeyError: 3`. What the program itself
    /// printed does not count.
    pub fn error(&self) -> Option<&'a str> {
        let lines = || self.message.lines();
        match self.language? {
            Language::C | Language::Cpp => {
                ABORTED.contains(&self.status.split(" (").next()?).then(|| self.cause())
            }
            Language::Pascal => {
                let is_exception = |line: &str| line.contains("unhandled exception occurred at $");
                let numbered = self.cause().find("Runtime error ").map(|at| &self.cause()[at..]);
                let exception = lines().skip_while(|line| !is_exception(line)).nth(1);
                exception.or(numbered.filter(|line| line.contains(" at $")))
            }
            Language::Java if lines().any(is_dead_java_thread) => {
                let (_, exception) = ["Caused by: ", "Exception: ", "\" "]
                    .iter()
                    .filter_map(|before| self.cause().split_once(before))
                    .min_by_key(|(start, _)| start.len())?;
                Some(without_package(exception))
            }
            Language::Java => lines().next().filter(|line| line.starts_with("Error: ")),
            Language::Python => match self.message.rsplit_once(PYTHON_CALL) {
                Some((_, rest)) => {
                    rest.lines().skip(1).find(|line| !line.starts_with(' ')).map(without_package)
                }
                // A file in an old encoding is refused before any line has a number.
                None => lines().next().filter(|line| line.starts_with("SyntaxError: ")),
            },
        }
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
        let error = self.error().unwrap_or_default();
        let kind = error.split([':', ' ']).next().unwrap_or_default();
        match self.language {
            Some(Language::C | Language::Cpp) => error.contains("std::bad_alloc"),
            Some(Language::Pascal) => kind == "EOutOfMemory" || error.contains("error 203 at $"),
            _ => kind.ends_with("MemoryError"),
        }
    }

    /// Python and Java ignore the signal that would kill others, and get this error instead.
    pub fn shows_too_large_a_file(&self) -> bool {
        self.error().is_some_and(|error| error.contains("File too large"))
    }

    /// Python finds syntax errors only when it runs. Then it names the place, such as `a.py:2`, but
    /// no function. A file in an old encoding is not counted, as its syntax may be right.
    pub fn place_of_syntax_error(&self) -> Option<String> {
        let error = self.error().filter(|_| self.language == Some(Language::Python))?;
        let is_syntax_error = SYNTAX_ERRORS.iter().any(|kind| error.starts_with(kind))
            && !error.to_lowercase().contains("utf-8");
        let place = self.message.lines().rev().find_map(|line| line.strip_prefix(PYTHON_CALL))?;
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

/// `java.lang.Error: 1.5` becomes `Error: 1.5`.
fn without_package(exception: &str) -> &str {
    let kind = exception.split([':', ' ']).next().unwrap_or_default();
    &exception[kind.rfind('.').map_or(0, |dot| dot + 1)..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_program_printed_is_no_error() {
        use Language::*;
        for (language, status, message, error) in [
            (Python, "", "KeyError: MemoryError", None),
            (Python, "", "  File \"a\", line 1\n    f()\na.Bad: 1.5\nKeyError", Some("Bad: 1.5")),
            (Java, "", "Caused by: java.lang.OutOfMemoryError", None),
            (Java, "", "xException in thread \"main\" a.MyException: b", Some("MyException: b")),
            (Pascal, "", "Runtime error 203", None),
            (Pascal, "", "n=Runtime error 200 at $04\n  $04", Some("Runtime error 200 at $04")),
            (Cpp, "exit status: 1", "std::bad_alloc", None),
            (C, "signal: 6 (SIGABRT)", "n=1\nfree(): invalid size", Some("free(): invalid size")),
        ] {
            let trace = Trace { message, status, language: Some(language) };
            assert_eq!(trace.error(), error, "{message}");
            assert!(!trace.shows_refused_memory(), "{message}");
        }
    }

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
            let trace = Trace { message, status: "", language: Some(Language::Python) };
            assert_eq!(trace.place_of_syntax_error().as_deref(), place, "{message}");
        }
    }
}
