//! The table of failures: for each, its signs and one plain sentence. A guess says "probably".

use bubble_coach::Verdict::{
    self, CompileError as CE, MemoryLimit as MLE, OutputLimit as OLE, PresentationError as PE,
    RuntimeError as RE, TimeLimit as TLE, WrongAnswer as WA,
};
use bubble_languages::Language;
use bubble_languages::Language::{C, Cpp, Java, Pascal, Python};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::Ending;

use super::evidence::Sign::{CodeIs, Ends, InCode, Is, Prints, Says, SaysOf, Status, Warned};
use super::evidence::{Code, Evidence, Sign};

/// It applies to these verdicts in these languages, if all its signs are there. In the sentence,
/// `{name}` quotes the first sign.
struct Rule(&'static [Verdict], &'static [Language], &'static [Sign], Sentence);

/// The sentence of the first rule that applies. An accepted run has only its verdict's meaning.
pub fn explain(verdict: Verdict, code: &Code, evidence: &Evidence) -> Sentence {
    let apply = |Rule(verdicts, languages, signs, sentence): &Rule| {
        let is_in_language = code.language.is_some_and(|own| languages.contains(&own));
        if !verdicts.contains(&verdict) || *languages != ANY && !is_in_language {
            return None;
        }
        let quotes: Vec<_> =
            signs.iter().map(|one| evidence.find(one, code)).collect::<Option<_>>()?;
        let name = quotes.first().filter(|_| sentence.english().contains("{name}"));
        Some(name.map_or_else(|| sentence.clone(), |name| sentence.clone().with("name", name)))
    };
    RULES.iter().find_map(apply).unwrap_or_else(|| verdict.meaning())
}

/// This includes a ready-made command, whose language is not known.
const ANY: &[Language] = &[];
const NATIVE: &[Language] = &[C, Cpp, Pascal];

// Where a list has two wordings for C or C++, they are GCC's and Clang's.
const NO_HEADER: &[&str] = &["*: No such file or directory", "'*' file not found"];
const NO_UNIT: &[&str] = &["Can't find unit * used by"];
const NO_MODULE: &[&str] = &["ModuleNotFoundError: No module named '*'"];
#[rustfmt::skip]
const UNKNOWN_NAME: &[&str] = &[
    "'*' was not declared", "'*' has not been declared", "'*' undeclared", "'*' does not name a type",
    "use of undeclared identifier '*'", "unknown type name '*'", "Identifier not found '*'", "cannot find symbol",
];
const NO_DEFINITION: &[&str] = &["undefined reference to '*'"];
const MICROSOFT_NAMES: &[&str] =
    &["scanf_s", "printf_s", "fopen_s", "freopen_s", "getch", "_getch", "_TCHAR", "__int64"];

const LOGARITHM: Sign = InCode(&["ln (", "log (", "log2 (", "log10 ("]);
const OPENS_A_FILE: Sign = CodeIs(Code::opens_a_file);
const IGNORED_INPUT: Sign = Is(|run| run.ignored_input);
/// Windows reports a crash as an exit code too, but in hexadecimal.
const EXIT_CODE: Sign = Is(|run| run.status.starts_with("exit ") && !run.status.contains("0x"));

const ONLY_ON_WINDOWS: Sentence =
    sentence!("{name} exists only on Windows: remove it, and the calls that need it.");
const MICROSOFT_NAME: Sentence = sentence!(
    "{name} exists only on Windows: remove it, or use standard names such as scanf, printf and long long."
);
const NO_FILE: Sentence = sentence!(
    "The program needs a file that was not found: check the spelling of its name, and hand it in too if it is your own."
);
const NO_MAIN: Sentence =
    sentence!("This file has no main program to start: hand in the file that has it.");
const PASCAL_ABC: Sentence = sentence!(
    "This is probably PascalABC.NET, but the contest uses Free Pascal: declare all variables before begin, and use read and writeln."
);
const DIVISION: Sentence = sentence!(
    "The program divided by zero: check every / and every remainder for a divisor that can be 0."
);
const RECURSION: Sentence = sentence!(
    "The stack grew huge, probably because a recursion never ends, or because an array inside a function is too large."
);
const BAD_INDEX: Sentence = sentence!(
    "The program used an index outside its list or array: check the indexes at the edges of the board, and that the input is read as 4 lines of 4 numbers."
);
const BAD_NUMBER: Sentence = sentence!(
    "The program probably reads the input in another form than it has: it is 4 lines, each of 4 numbers with spaces between them."
);
const BAD_ADDRESS: Sentence = sentence!(
    "The program touched memory that is not its own, probably through a bad index or pointer, or in a recursion that never ends: check the indexes at the edges of the board."
);

/// The numbered errors are Free Pascal's, and the statuses that start with 0x are Windows'.
#[rustfmt::skip]
static RULES: &[Rule] = &[
    Rule(&[CE, RE, PE], ANY, &[CodeIs(|code| code.is_empty)],
        sentence!("The source is empty, or has only comments: save your program, and hand it in again.")),

    // It is written for another system or dialect.
    Rule(&[CE], &[C, Cpp], &[SaysOf(NO_HEADER, &["stdafx.h", "pch.h"])],
        sentence!("{name} belongs to Visual Studio on Windows and is not needed here: remove the line that includes it.")),
    Rule(&[CE], &[C, Cpp], &[SaysOf(NO_HEADER, &["conio.h", "windows.h", "tchar.h", "dos.h", "intrin.h", "crtdbg.h", "vcl.h"])], ONLY_ON_WINDOWS),
    Rule(&[CE], &[Pascal], &[SaysOf(NO_UNIT, &["Windows"])], ONLY_ON_WINDOWS),
    Rule(&[RE], &[Python], &[SaysOf(NO_MODULE, &["msvcrt", "winsound", "winreg"])], ONLY_ON_WINDOWS),
    Rule(&[CE], &[C, Cpp], &[SaysOf(UNKNOWN_NAME, MICROSOFT_NAMES)], MICROSOFT_NAME),
    Rule(&[CE], &[C], &[SaysOf(NO_DEFINITION, MICROSOFT_NAMES)], MICROSOFT_NAME),
    Rule(&[CE], &[Pascal], &[Says(&["Can't open resource file"])],
        sentence!("The program asks for a resource file, which it does not need: remove the line with $R.")),
    Rule(&[CE], &[Pascal], &[SaysOf(NO_UNIT, &["System.SysUtils", "System.Math", "System.Classes", "System.StrUtils"])],
        sentence!("Free Pascal knows Delphi's units by their short names: write SysUtils for System.SysUtils, and so on.")),
    Rule(&[CE], &[Pascal], &[InCode(&["begin var", "for var", "foreach var", "# #", "uses graphabc"])], PASCAL_ABC),
    Rule(&[CE], &[Pascal], &[SaysOf(UNKNOWN_NAME, &["Println", "ReadInteger", "ReadlnInteger", "ReadArrInteger", "ReadMatrInteger"])], PASCAL_ABC),
    Rule(&[CE, RE], &[Python], &[Says(&["SyntaxError: Missing parentheses in call to 'print'", "NameError: name 'raw_input'", "NameError: name 'xrange'"])],
        sentence!("This is probably Python 2, but the contest uses Python 3: write print(x), input() and range().")),

    // It did not compile.
    Rule(&[CE], ANY, &[Is(|run| matches!(run.ending, Ending::CannotStart | Ending::OutOfTime | Ending::OutOfMemory))],
        sentence!("The program is too much for the compiler: make it smaller, and fill big tables while it runs.")),
    Rule(&[CE], NATIVE, &[Says(&["relocation truncated to fit", "size * exceeds maximum object size", "size of * is too large", "array is too large", "Data element too large"])],
        sentence!("An array is far too large: make it smaller, as the board has only 16 cells.")),
    Rule(&[CE], &[C, Cpp], &[Says(NO_HEADER)], NO_FILE),
    Rule(&[CE], &[Pascal], &[Says(&["Can't find unit", "Cannot open include file"])], NO_FILE),
    Rule(&[CE], &[C, Cpp], &[Says(&["'::main' must return", "'main' must return"])],
        sentence!("main must return 0: write int main, and end it with return 0.")),
    Rule(&[CE], &[C, Cpp], &[SaysOf(NO_DEFINITION, &["main", "WinMain"])], NO_MAIN),
    Rule(&[CE], &[Pascal], &[CodeIs(Code::is_pascal_unit)], NO_MAIN),
    Rule(&[CE], &[C, Cpp], &[Says(NO_DEFINITION)],
        sentence!("A function or variable is used, but is defined nowhere: check the spelling of its name, and hand in all your files.")),
    Rule(&[CE], &[C, Cpp, Pascal, Java], &[Says(UNKNOWN_NAME)],
        sentence!("The compiler met a name that it does not know: check its spelling, and that it is declared, included or imported.")),
    Rule(&[CE], &[Python], &[Says(&["IndentationError", "TabError"])],
        sentence!("A line is indented wrongly: line it up with its block, with spaces only.")),
    Rule(&[CE], &[Python], &[],
        sentence!("Python cannot read a line of the program: probably a colon, bracket or quote is missing at the line in the message, or just before it.")),
    Rule(&[CE], ANY, &[],
        sentence!("The compiler refused the program: start with the first error in its message. If that names a line, look at the line before it too.")),

    // The language or the system said what went wrong. In Pascal, ln(0) counts as a division by zero.
    Rule(&[RE], &[Pascal, Python], &[Says(&["Runtime error 207 ", "Runtime error 208 ", "EInvalidOp", "EZeroDivide", "ValueError: math domain error", "ValueError: expected a positive input"]), LOGARITHM],
        sentence!("The program probably took the logarithm of an empty cell: skip the cells that hold 0.")),
    Rule(&[RE], &[Pascal, Java, Python], &[Says(&["Runtime error 200 ", "Runtime error 208 ", "EDivByZero", "EZeroDivide", "ArithmeticException: *by zero", "ZeroDivisionError"])], DIVISION),
    Rule(&[RE], NATIVE, &[Status(&["SIGFPE", "0xc0000094"])], DIVISION),
    Rule(&[RE, MLE], &[Pascal, Java, Python], &[Says(&["Runtime error 202 ", "EStackOverflow", "StackOverflowError", "RecursionError"])],
        sentence!("The recursion went too deep, probably because it never ends: make sure that every call gets closer to a case that stops.")),
    Rule(&[RE, MLE], NATIVE, &[Status(&["0xc00000fd"])], RECURSION),
    Rule(&[RE], &[Java, Python], &[Says(&["IndexOutOfBounds", "ArrayIndexOutOfBounds", "StringIndexOutOfBounds", "IndexError"])], BAD_INDEX),
    Rule(&[RE], &[Cpp], &[Says(&["*std::out_of_range"])], BAD_INDEX),
    Rule(&[RE], &[Pascal], &[Says(&["Runtime error 201 ", "Runtime error 215 ", "ERangeError", "EIntOverflow"])],
        sentence!("An index was outside its array, or a number did not fit its type: check the indexes, and use longint for large numbers.")),
    Rule(&[RE], &[Java], &[Says(&["NullPointerException"]), InCode(&["readline ("])],
        sentence!("The program used a null value, probably by reading more than the 4 lines of the input, or from an array or object that was never created.")),
    Rule(&[RE], &[Java, Python], &[Says(&["NullPointerException", "TypeError: *'NoneType'", "AttributeError: 'NoneType'"])],
        sentence!("The program used a value that is null or None: create each object before you use it, and check that each function returns its result.")),
    Rule(&[RE], &[Java, Python], &[Says(&["NoSuchElementException", "NumberFormatException: Cannot parse null", "NumberFormatException: null", "EOFError", "StopIteration"])],
        sentence!("The program probably tried to read past the end of the input: read just 4 lines of 4 numbers, and do not wait for Enter at the end.")),
    Rule(&[RE], &[Pascal, Java, Python], &[Says(&["Runtime error 5 ", "EInOutError: Access denied", "AccessDeniedException", "FileNotFoundException: *(Permission denied)", "SocketException: Permission denied", "PermissionError"])],
        sentence!("The program tried to use a file or the network, which it may not: read the board from standard input, and print the answer.")),
    Rule(&[RE], &[Pascal, Java, Python], &[Says(&["Runtime error 2 ", "Runtime error 3 ", "EInOutError: File not found", "FileNotFoundException", "NoSuchFileException", "FileNotFoundError"])],
        sentence!("The program tried to open a file that is not there: read the board from standard input, and print the answer.")),
    Rule(&[RE], &[Pascal, Java, Python], &[Says(&["Runtime error 106 ", "EInOutError: Invalid input", "EConvertError", "NumberFormatException", "InputMismatchException", "ValueError: invalid literal", "ValueError: could not convert", "ValueError: * values to unpack", "JSONDecodeError"])], BAD_NUMBER),
    Rule(&[RE], &[Cpp], &[Says(&["*std::invalid_argument"])], BAD_NUMBER),
    Rule(&[RE], &[Python], &[Says(NO_MODULE)],
        sentence!("The module {name} is not installed for the contest: check its spelling, use only Python's standard library, and hand in your own modules too.")),
    Rule(&[RE], &[Python], &[Says(&["SyntaxError: Non-UTF-8", "SyntaxError: (unicode error) 'utf-8'"])],
        sentence!("Python cannot read the file, because it is in an old encoding: save it as UTF-8.")),
    Rule(&[RE], &[Python], &[Says(&["NameError", "UnboundLocalError", "AttributeError", "ImportError: cannot import name"])],
        sentence!("The program used a name that has no value at that point: check its spelling at the last of your lines in the message.")),
    Rule(&[RE], &[Python], &[Says(&["KeyError"])],
        sentence!("The program looked up a key that is not in its dictionary or set: the message shows which.")),
    Rule(&[RE], &[Python], &[Says(&["TypeError: *'str'", "TypeError: can only concatenate str", "TypeError: *, not str"])],
        sentence!("The program probably used text where a number is needed: turn what it reads into numbers with int().")),
    Rule(&[RE], &[Java], &[Says(&["Error: Main method", "Error: Could not find or load main class"])],
        sentence!("Java found nothing to start: the program needs a method public static void main(String[] args).")),
    Rule(&[RE], &[C, Cpp], &[Says(&["*stack smashing detected", "*buffer overflow detected", "*free(): ", "*malloc(): ", "*double free or", "*corrupted size", "*munmap_chunk(): "])],
        sentence!("The program damaged its own memory, probably by writing outside an array or freeing something twice: check the sizes and the indexes.")),
    Rule(&[RE], ANY, &[Ends(Ending::TooManyProcesses)],
        sentence!("The program started too many processes: one is enough for this problem.")),

    // Other signs tell the cause.
    Rule(&[RE, WA, PE, TLE, MLE, OLE], ANY, &[IGNORED_INPUT, OPENS_A_FILE],
        sentence!("The program never read the board, probably because it opens a file that is not there: read from standard input, and print the answer.")),
    Rule(&[RE, MLE, TLE], ANY, &[Is(|run| run.has_deep_stack)], RECURSION),
    Rule(&[RE, MLE, TLE], &[Cpp], &[Warned(&["no return statement", "control reaches end", "non-void function does not return"])],
        sentence!("The cause is probably a function that ends without return ({name}): return a value on every path, or make it void.")),
    Rule(&[RE], NATIVE, &[Status(&["SIGSEGV", "SIGBUS", "0xc0000005"])], BAD_ADDRESS),
    Rule(&[RE], &[Pascal], &[Says(&["Runtime error 204 ", "Runtime error 216 ", "EInvalidPointer", "EAccessViolation"])], BAD_ADDRESS),
    Rule(&[RE], &[C, Cpp], &[Status(&["SIGILL", "SIGTRAP"])],
        sentence!("The program crashed, probably because it divided by zero, used a null pointer, or left a function without return.")),
    Rule(&[RE], ANY, &[Is(|run| !run.error.is_empty())],
        sentence!("The program stopped with an error: its message says what happened.")),
    Rule(&[RE], &[C], &[EXIT_CODE, InCode(&["void main ("])],
        sentence!("main must return 0, and void main leaves an error code by chance: write int main, and end it with return 0.")),
    Rule(&[RE], ANY, &[EXIT_CODE, Ends(Ending::Failure)],
        sentence!("The program ended with an exit code other than 0, which means an error: where it returns from main, exits or halts, give 0.")),
    Rule(&[RE], ANY, &[],
        sentence!("The program crashed before it could end normally: try it on this test yourself.")),

    // It passed a limit.
    Rule(&[TLE], ANY, &[Ends(Ending::Idle)],
        sentence!("The program was waiting instead of working, probably in a sleep or a pause: remove that.")),
    Rule(&[TLE], ANY, &[],
        sentence!("The program was too slow, probably because a loop never ends or a search tries the same boards again and again.")),
    Rule(&[MLE], ANY, &[],
        sentence!("The program needs too much memory, probably for a huge array, a list that keeps growing, or a recursion that never ends.")),
    Rule(&[OLE], ANY, &[Ends(Ending::TooMuchOutput)],
        sentence!("The program printed far too much, probably in a loop that never ends or as debug output: print only the answer.")),
    Rule(&[OLE], ANY, &[],
        sentence!("The program wrote far too large a file, probably in a loop that never ends: print only the answer.")),

    // It ended well, but printed something other than the answer.
    Rule(&[PE], ANY, &[Prints(str::is_empty), OPENS_A_FILE],
        sentence!("The program printed nothing, probably because it writes its answer to a file that is not read: print the answer instead.")),
    Rule(&[PE], ANY, &[Prints(str::is_empty)],
        sentence!("The program printed nothing: make sure that it prints an answer for every board, and that buffered output is flushed.")),
    Rule(&[PE], ANY, &[Prints(|output| output.contains('\x1b'))],
        sentence!("The program printed codes that clear or colour the screen: remove what prints them, and print only the number.")),
    Rule(&[PE], ANY, &[Prints(|output| output.parse::<i64>().is_ok())],
        sentence!("The number has a needless sign or zeros in front: print it plainly, as in 24.")),
    Rule(&[PE], ANY, &[Prints(|output| !output.contains(|letter: char| letter.is_ascii_digit()))],
        sentence!("The program printed text but no number: the answer must always be one integer.")),
    Rule(&[PE], ANY, &[Prints(|output| output.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()))],
        sentence!("The program printed a number that is far too large to be the answer.")),
    Rule(&[PE], ANY, &[Prints(is_float)],
        sentence!("The program printed a float, with a decimal point or an exponent: compute with integers, and print a whole number such as 24.")),
    Rule(&[PE], ANY, &[],
        sentence!("The program printed other text around the number: remove prompts, labels and debug output, and print only the answer.")),
    Rule(&[WA], ANY, &[Prints(|output| output.contains(char::is_whitespace))],
        sentence!("The program printed more than one thing, and the first is not the answer: print only the answer.")),
    Rule(&[WA], ANY, &[IGNORED_INPUT],
        sentence!("The program printed a wrong number, probably because it never read the board from standard input.")),
    Rule(&[WA], ANY, &[],
        sentence!("The program ran well, but printed a wrong number.")),
];

/// Such as `24.0`, `24,0` or `1e+06`. The comma in `1,024` is no decimal point.
fn is_float(output: &str) -> bool {
    let point = if output.trim_end_matches('0').ends_with(',') { "." } else { "," };
    output.replace(',', point).parse::<f64>().is_ok()
}

#[cfg(test)]
mod tests {
    use bubble_languages::Submission;

    use super::*;

    fn code(file: &str, text: &str) -> Code {
        Code::of(&Submission::of_text(file, text.as_bytes()))
    }

    #[test]
    fn every_failure_has_a_sentence() {
        for verdict in [WA, PE, TLE, MLE, OLE, RE, CE] {
            let sentence = explain(verdict, &Code::default(), &Evidence::default());
            assert!(sentence.english().ends_with('.'), "{verdict}");
        }
    }

    #[test]
    fn a_sign_counts_only_in_its_language_and_in_the_tools_own_words() {
        for (verdict, file, text, error, words) in [
            (RE, "a.pas", "x", "Runtime error 200 at $04", "divided by zero"),
            (RE, "a.pas", "x", "Runtime error 2 at $04", "file that is not there"),
            (RE, "a.pas", "x", "Runtime error 217 at $04", "its message says"),
            (RE, "a.pas", "writeln(1 / x) { ln(x) }", "Runtime error 208 at $04", "by zero"),
            (RE, "a.pas", "writeln(Ln(x))", "Runtime error 208 at $04", "logarithm"),
            (RE, "a.c", "x", "Runtime error 200 at $04", "its message says"),
            (RE, "a.py", "x", "AssertionError: KeyError", "its message says"),
            (RE, "a.c", "void main() {}", "", "void main"),
            (RE, "a.c", "void main_loop(); // void main()", "", "other than 0"),
            (CE, "a.c", "x", "conio.h: No such file or directory", "conio.h exists only on"),
            (CE, "a.c", "x", "my-conio.h: No such file or directory", "check the spelling"),
            (
                CE,
                "a.cpp",
                "x",
                "'g' was not declared in this scope; did you mean 'getch'?",
                "met a",
            ),
            (CE, "a.java", "x", "Can't open resource file", "refused"),
            (CE, "a.pas", "begin { for var } x('begin var') end.", "", "refused"),
            (CE, "a.c", " // to do\n", "undefined reference to 'main'", "is empty"),
            (PE, "a.py", "print(end='') # open('output.txt')", "", "flushed"),
            (PE, "a.py", "open('answer', 'w')", "", "to a file"),
            (PE, "a.cpp", "v.assign(4, 0);", "", "flushed"),
            (PE, "a.c", "#ifndef ONLINE_JUDGE\nfreopen();\n#endif", "", "flushed"),
        ] {
            let code = code(file, text);
            let failure = Evidence { ending: Ending::Failure, ..Evidence::default() };
            let said =
                explain(verdict, &code, &Evidence { error, status: "exit status: 1", ..failure });
            assert!(said.english().contains(words), "{text}, {error}: {said:?}");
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
            ("18446744073709551615", "too large"),
            ("Score: 24", "text around"),
            ("impossible", "no number"),
            ("inf", "no number"),
            ("--", "no number"),
        ] {
            let said = explain(PE, &Code::default(), &Evidence { output, ..Evidence::default() });
            assert!(said.english().contains(words), "{output}");
        }
    }
}
