//! The table of failures: for each, its signs and one plain sentence. A guess says "probably".

use super::code::Verdict::{
    self, CompileError as CE, MemoryLimit as MLE, OutputLimit as OLE, PresentationError as PE,
    RuntimeError as RE, TimeLimit as TLE, WrongAnswer as WA,
};
use super::evidence::Sign::{
    Crashed, DeepStack, Ends, IgnoredInput, InSource, Prints, Says, Warned,
};
use super::evidence::{Evidence, Sign};
use crate::process::Ending;

/// It applies to these verdicts if all its signs are there. In the sentence, `{}` quotes the first sign.
struct Rule(&'static [Verdict], &'static [Sign], &'static str);

/// The sentence of the first rule that applies. It is empty for an accepted run.
pub fn explain(evidence: &Evidence) -> String {
    let apply = |Rule(verdicts, signs, sentence): &Rule| {
        if !verdicts.contains(&evidence.verdict) {
            return None;
        }
        let quotes: Vec<&str> =
            signs.iter().map(|sign| evidence.find(sign)).collect::<Option<_>>()?;
        Some(sentence.replace("{}", quotes.first().unwrap_or(&"")))
    };
    RULES.iter().find_map(apply).unwrap_or_default()
}

// The numbered errors are Free Pascal's, and the codes that start with 0x are Windows'.
const BAD_ADDRESS: Sign =
    Says(&["SIGSEGV", "SIGBUS", "0xc0000005", "error 216", "EAccessViolation"]);
const ERROR_CODE: Sign = Says(&["exit status", "exit code"]);
const NOT_FOUND: Sign = Says(&["No such file", "not found"]);
const NAMES_A_FILE: Sign =
    InSource(&[".txt", ".in\"", ".in'", ".inp\"", ".inp'", ".dat\"", ".dat'", ".out\"", ".out'"]);

#[rustfmt::skip]
const RULES: &[Rule] = &[
    // It did not compile.
    Rule(&[CE], &[Says(&["stdafx.h", "pch.h"]), NOT_FOUND],
        "{} belongs to Visual Studio on Windows and is not needed here: remove the line that includes it."),
    Rule(&[CE], &[Says(&["conio.h", "windows.h", "Windows.h", "tchar.h", "dos.h", "io.h", "direct.h", "process.h", "intrin.h", "crtdbg.h", "vcl.h"]), NOT_FOUND],
        "{} exists only on Windows: remove the line that includes it, and the calls that need it, such as getch()."),
    Rule(&[CE], &[Says(&["scanf_s", "printf_s", "fopen_s", "freopen_s", "gets_s", "getch", "_getch", "_tmain", "__int64"])],
        "{} exists only on Windows: remove it, or use standard names such as scanf, printf and long long."),
    Rule(&[CE], &[Says(&["unit Windows", "unit windows"])],
        "The unit Windows exists only on Windows: remove it from the uses line."),
    Rule(&[CE], &[Says(&["resource file", "resources"])],
        "The program asks for a resource file, which it does not need: remove the line {$R *.res}."),
    Rule(&[CE], &[Says(&["find unit System"])],
        "Free Pascal knows Delphi's units by their short names: write SysUtils for System.SysUtils, and so on."),
    Rule(&[CE], &[Says(&["No such file", "file not found", "find unit", "open include file"])],
        "The program needs a file that was not found: check the spelling of its name, and hand it in too if it is your own."),
    Rule(&[CE], &[Says(&["must return"]), Says(&["main"])],
        "main must return 0: write int main, not void main, and end it with return 0."),
    Rule(&[CE], &[Says(&["undefined reference to `main'", "made no program", "Illegal unit name"])],
        "This file has no main program to start: hand in the file that has it."),
    Rule(&[CE], &[Says(&["undefined reference"])],
        "A function is called but its body was not found: check the spelling of its name, and hand in all your files."),
    Rule(&[CE], &[Says(&["not declared", "undeclared", "cannot find symbol", "Identifier not found"])],
        "The compiler met a name that it does not know: check its spelling, and that it is declared, included or imported."),
    Rule(&[CE], &[Says(&["IndentationError", "TabError"])],
        "A line is indented wrongly: line it up with its block, with spaces only."),
    Rule(&[CE], &[Says(&["SyntaxError"])],
        "Python cannot read a line of the program: look for a missing colon, bracket or quote at the line in the message, or just before it."),
    Rule(&[CE], &[Says(&["larger than", "ran out of"])],
        "The source is too much for the compiler: make it smaller, and fill big tables while the program runs."),
    Rule(&[CE], &[],
        "The compiler could not read the program: fix the first error in its message, at the line that it names or just before it."),

    // It said what went wrong.
    Rule(&[RE], &[Says(&["ZeroDivisionError", "by zero", "error 200", "error 208", "SIGFPE", "0xc0000094"])],
        "The program divided by zero: check every / and every remainder for a divisor that can be 0."),
    Rule(&[RE, MLE], &[Says(&["RecursionError", "StackOverflowError", "error 202", "EStackOverflow", "0xc00000fd"])],
        "The recursion went too deep, probably because it never ends: make sure that every call gets closer to a case that stops."),
    Rule(&[RE], &[Says(&["IndexError", "IndexOutOfBoundsException", "ArrayIndexOutOfBoundsException", "StringIndexOutOfBoundsException", "out_of_range"])],
        "The program used an index outside its list or array: check the indexes at the edges of the board, and that the input is read as 4 lines of 4 numbers."),
    Rule(&[RE], &[Says(&["error 201", "ERangeError"])],
        "An index was outside its array, or a number did not fit its type: check the indexes, and use longint for large numbers."),
    Rule(&[RE], &[Says(&["error 215", "EIntOverflow", "OverflowError"])],
        "A number grew too large for its type: use a larger type, or check the formula."),
    Rule(&[RE], &[Says(&["NullPointerException"]), InSource(&["readline("])],
        "The program used a null value, probably by reading more than the 4 lines of the input, or from an array or object that was never created."),
    Rule(&[RE], &[Says(&["NullPointerException", "NoneType"])],
        "The program used a value that is null or None: create each object before you use it, and check that each function returns its result."),
    Rule(&[RE], &[Says(&["EOFError", "error 100", "Disk read error", "No line found", "Cannot parse null string", "NumberFormatException: null"])],
        "The program tried to read past the end of the input: read just 4 lines of 4 numbers, and do not wait for Enter at the end."),
    Rule(&[RE], &[Says(&["NoSuchElementException", "StopIteration"])],
        "The program probably tried to read past the end of the input: read just 4 lines of 4 numbers, and do not wait for Enter at the end."),
    Rule(&[RE], &[Says(&["FileNotFoundError", "FileNotFoundException", "NoSuchFileException", "File not found", "Runtime error 2", "Runtime error 3"])],
        "The program tried to open a file that is not there: read the board from standard input, and print the answer."),
    Rule(&[RE], &[Says(&["PermissionError", "Permission denied", "AccessDeniedException", "Runtime error 5"])],
        "The program tried to use a file or the network, which it may not: read the board from standard input, and print the answer."),
    Rule(&[RE], &[Says(&["invalid literal", "could not convert", "values to unpack", "NumberFormatException", "InputMismatchException", "invalid_argument", "error 106", "Invalid input", "EConvertError", "JSONDecodeError"])],
        "The program probably reads the input in another form than it has: it is 4 lines, each of 4 numbers with spaces between them."),
    Rule(&[RE], &[Says(&["math domain error", "expected a positive input", "error 207", "EInvalidOp"])],
        "A function got a number that it cannot take, probably the logarithm of an empty cell: skip the cells that hold 0."),
    Rule(&[RE], &[Says(&["msvcrt", "winsound", "winreg"])],
        "The module {} exists only on Windows: remove its import, and the calls that need it."),
    Rule(&[RE], &[Says(&["ModuleNotFoundError", "ImportError"])],
        "The program imports something that was not found: use only Python's standard library, and hand in your own modules too."),
    Rule(&[RE], &[Says(&["SyntaxError"]), Says(&["UTF-8", "utf-8"])],
        "Python cannot read the file, because it is in an old encoding: save it as UTF-8."),
    Rule(&[RE], &[Says(&["NameError", "UnboundLocalError", "AttributeError"])],
        "The program used a name that has no value at that point: check its spelling at the last of your lines in the message."),
    Rule(&[RE], &[Says(&["KeyError"])],
        "The program looked up a key that is not in its dictionary: the message shows which."),
    Rule(&[RE], &[Says(&["TypeError"])],
        "The program used a value of the wrong type, probably text where a number is needed: see the last of your lines in the message."),
    Rule(&[RE], &[Says(&["Assertion", "AssertionError"])],
        "An assert failed: the message shows which."),
    Rule(&[RE], &[Says(&["Main method", "main class"])],
        "Java found nothing to start: the program needs a method public static void main(String[] args)."),
    Rule(&[RE], &[Says(&["stack smashing", "buffer overflow", "free()", "malloc()", "double free", "corrupted", "munmap_chunk()", "error 204"])],
        "The program damaged its own memory, probably by writing outside an array or freeing something twice: check the sizes and the indexes."),
    Rule(&[RE], &[Ends(Ending::TooManyProcesses)],
        "The program started too many processes: one is enough for this problem."),

    // Other signs tell the cause.
    Rule(&[RE, WA, PE, TLE, MLE, OLE], &[IgnoredInput, NAMES_A_FILE],
        "The program never read the board, probably because it opens a file that is not there: read from standard input, and print the answer."),
    Rule(&[RE, MLE, TLE], &[DeepStack],
        "The stack grew huge, probably because a recursion never ends: make sure that every call gets closer to a case that stops."),
    Rule(&[RE, MLE, TLE], &[Warned(&["no return statement", "control reaches end", "does not return a value"]), InSource(&["namespacestd", "std::", "<cstdio>"])],
        "The cause is probably a function that ends without return ({}): return a value on every path, or make it void."),
    Rule(&[RE], &[BAD_ADDRESS],
        "The program touched memory that is not its own, probably through a bad index or pointer, or in a recursion that never ends: check the indexes at the edges of the board."),
    Rule(&[RE], &[Says(&["SIGILL", "SIGTRAP"])],
        "The program crashed, probably because it divided by zero, used a null pointer, or left a function without return."),
    Rule(&[RE], &[Crashed],
        "The program stopped with an error: its message says what happened."),
    Rule(&[RE], &[ERROR_CODE, InSource(&["voidmain()", "voidmain(void)", "voidmain(intargc"])],
        "main must return 0, and void main leaves an error code by chance: write int main, and end it with return 0."),
    Rule(&[RE], &[ERROR_CODE],
        "The program ended with an exit code other than 0, which means an error: main must return 0, and exit or halt must be given 0."),
    Rule(&[RE], &[],
        "The program crashed before it could end normally: try it on this test yourself."),

    // It passed a limit.
    Rule(&[TLE], &[Ends(Ending::Idle)],
        "The program was waiting instead of working, probably in a sleep or a pause: remove that."),
    Rule(&[TLE], &[],
        "The program was too slow, probably because a loop never ends or a search tries the same boards again and again."),
    Rule(&[MLE], &[Ends(Ending::OutOfMemory)],
        "The program used too much memory, probably for a huge array, a list that keeps growing, or a recursion that never ends."),
    Rule(&[MLE], &[],
        "The program asked for too much memory, probably for a huge array or a list that keeps growing."),
    Rule(&[OLE], &[Ends(Ending::TooMuchOutput)],
        "The program printed far too much, probably in a loop that never ends or as debug output: print only the answer."),
    Rule(&[OLE], &[],
        "The program wrote far too large a file, probably in a loop that never ends: print only the answer."),

    // It ended well, but printed something else than the answer.
    Rule(&[PE], &[Prints(str::is_empty), NAMES_A_FILE],
        "The program printed nothing, probably because it writes its answer to a file that is not read: print the answer instead."),
    Rule(&[PE], &[Prints(str::is_empty)],
        "The program printed nothing: make sure that it prints an answer for every board, and that buffered output is flushed."),
    Rule(&[PE], &[Prints(|output| output.contains('\x1b'))],
        "The program printed codes that clear or colour the screen: remove calls such as ClrScr, and print only the number."),
    Rule(&[PE], &[Prints(|output| output.parse::<i64>().is_ok())],
        "The number has a needless sign or zeros in front: print it plainly, as in 24."),
    Rule(&[PE], &[Prints(is_float)],
        "The program printed a float, with a decimal point or an exponent: compute with integers, and print a whole number such as 24."),
    Rule(&[PE], &[Prints(|output| !output.contains(|letter: char| letter.is_ascii_digit()))],
        "The program printed text but no number: the answer must always be one integer."),
    Rule(&[PE], &[],
        "The program printed other text around the number: remove prompts, labels and debug output, and print only the answer."),
    Rule(&[WA], &[Prints(|output| output.contains(char::is_whitespace))],
        "The program printed more than one thing, and the first is not the answer: print only the answer."),
    Rule(&[WA], &[IgnoredInput],
        "The program printed a wrong number, probably because it never read the board from standard input."),
    Rule(&[WA], &[],
        "The program ran well, but printed a wrong number."),
];

/// Such as `24.0`, `24,0` or `1e+06`.
fn is_float(output: &str) -> bool {
    let point = if output.trim_end_matches('0').ends_with(',') { "." } else { "," };
    output.replace(',', point).parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_failure_has_a_sentence() {
        for verdict in [WA, PE, TLE, MLE, OLE, RE, CE] {
            assert!(explain(&Evidence::of_cause(verdict, "")).ends_with('.'), "{verdict}");
        }
    }

    #[test]
    fn a_phrase_counts_only_as_whole_words() {
        for (verdict, cause, words) in [
            (RE, "exit status: 200; Runtime error 200 at $04", "divided by zero"),
            (RE, "exit status: 2; Runtime error 2 at $04", "file that is not there"),
            (RE, "exit status: 217; Runtime error 217 at $04", "its message says"),
            (CE, "a.c:1:10: fatal error: conio.h: No such file", "conio.h exists only on Windows"),
            (CE, "a.c:1:10: fatal error: studio.h: No such file", "check the spelling"),
        ] {
            assert!(explain(&Evidence::of_cause(verdict, cause)).contains(words), "{cause}");
        }
    }

    #[test]
    fn the_form_of_an_output_is_named() {
        for (output, words) in [
            (" \n", "printed nothing"),
            ("24.0\n", "float"),
            ("24,00", "float"),
            ("1.01482e+06", "float"),
            ("+24", "needless sign"),
            ("Score: 24", "text around"),
            ("impossible", "no number"),
        ] {
            assert!(
                explain(&Evidence { output, ..Evidence::of_cause(PE, "") }).contains(words),
                "{output}"
            );
        }
    }
}
