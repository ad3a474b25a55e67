//! What `javac` and the JVM say.

use bubble_locale::sentence;

use crate::messages::{Wording, plain};

#[rustfmt::skip]
pub static WORDING: Wording = Wording {
    // Under "cannot find symbol" stand the source's line, a `^`, and only then the name.
    errors: &[r"^\S.*?:\d+: error: (?<words>cannot find symbol\n.*\n.*\n *symbol:.*|.*)", r"^error: (?<words>.*)"],
    missing: &[
        r"^ *symbol: +(?:class|variable) (?<name>\S+)",
        r"error: package (?:\S+\.)?(?<name>\S+) does not exist",
        r"does not exist\n *import (?:\S+\.)(?<name>[^.;*]+);",
    ],
    crashes: &[
        r#"(?:Exception in thread "[^"]*" |^Caused by: )(?:[\w.]+\.)?(?<words>.*)"#,
        // Without memory, the JVM has other words.
        r"Exception: (?:[\w.]+\.)?(?<words>\w+) thrown from the UncaughtExceptionHandler",
        r"\AError: (?<words>.*)",
    ],
    out_of_memory: &["^OutOfMemoryError"],
    dead_thread: Some((r#"Exception in thread "[^"]*" |thrown from the UncaughtExceptionHandler"#, true)),
    plain: &[
        (r"^ *symbol: +\w+ (?<name>[^\s(]+)", plain::UNKNOWN_NAME),
        (r"^'(?<name>[^']+)' expected$", plain::EXPECTED),
        (r"^variable (?<name>\S+) is already defined", plain::DECLARED_TWICE),
        (r"^variable (?<name>\S+) might not have been initialized", plain::UNSET),
        (r"^incompatible types", plain::WRONG_TYPE),
        (r"^missing return statement", plain::NO_RETURN),
        (r"^unclosed string literal", plain::OPEN_STRING),
        (r"^reached end of file while parsing", plain::ENDS_EARLY),
        (r"^Main method (?:not found|is not static)", sentence!("Java found nothing to start: the program needs a method public static void main(String[] args).")),
        (r"^ArithmeticException: .*by zero", plain::DIVISION),
        (r"^(?:Array)?IndexOutOfBoundsException", plain::BAD_INDEX),
        (r"^NullPointerException|^NumberFormatException: (?:Cannot parse )?null", plain::NULL),
        (r"^NumberFormatException: For input|^InputMismatchException", plain::WRONG_FORM),
        (r"^NoSuchElementException", sentence!("The program asked for the next element, but there was none.")),
        (r"^StackOverflowError", plain::TOO_DEEP),
        (r"^FileNotFoundException: .*\(No such file|^NoSuchFileException", plain::CANNOT_OPEN),
        (r"^AccessDeniedException|Exception: .*Permission denied", plain::FORBIDDEN),
    ],
    ..Wording::UNKNOWN
};
