//! What the tools of several languages say, in plain words.

use bubble_locale::{Sentence, sentence};

pub const UNKNOWN_NAME: Sentence =
    sentence!("The name {name} is not known at this place in the program.");
pub const EXPECTED: Sentence = sentence!("The compiler expected {name} at this place.");
pub const DECLARED_TWICE: Sentence = sentence!("The name {name} is declared twice.");
pub const UNSET: Sentence =
    sentence!("The program might use the variable {name} before it has a value.");
pub const WRONG_TYPE: Sentence = sentence!("A value is not of the type that this place needs.");
pub const NO_FILE: Sentence = sentence!("The program asks for {name}, which was not found.");
pub const NO_MAIN: Sentence =
    sentence!("A program must start in the function {name}, but no such function was found.");
pub const NO_RETURN: Sentence =
    sentence!("A function must return a value, but can reach its end without one.");
pub const ENDS_EARLY: Sentence = sentence!("The file ends in the middle of the program.");
pub const OPEN_STRING: Sentence = sentence!("A string has no closing quote.");
pub const HUGE_ARRAY: Sentence =
    sentence!("The arrays or variables are far too large for the compiler.");

pub const DIVISION: Sentence = sentence!("The program divided by zero.");
pub const BAD_INDEX: Sentence = sentence!("The program used an index outside its list or array.");
pub const NOT_A_NUMBER: Sentence =
    sentence!("The program tried to turn a text into a number, but the text is not one number.");
pub const INPUT_ENDED: Sentence = sentence!("The program tried to read, but no input was left.");
pub const NULL: Sentence =
    sentence!("The program used a value that is null, so it holds no object.");
pub const WRONG_FORM: Sentence =
    sentence!("The program tried to read a text that does not have the form which it expected.");
pub const NONE: Sentence = sentence!("The program used a value that is None.");
pub const NO_KEY: Sentence =
    sentence!("The program looked up a key that is not in its dictionary or set.");
pub const OVERFLOW: Sentence = sentence!("A number did not fit its type.");
pub const TOO_DEEP: Sentence = sentence!(
    "The calls of functions went too deep, or their variables were too large for the stack."
);
pub const FOREIGN_MEMORY: Sentence = sentence!("The program used memory that is not its own.");
pub const CANNOT_OPEN: Sentence = sentence!("The program tried to open a file that is not there.");
pub const FORBIDDEN: Sentence =
    sentence!("The program tried to use a file or the network, and the system refused.");

/// What any tool may say.
pub(super) const IN_ANY_LANGUAGE: &[(&str, Sentence)] = &[(
    r"(?i)(?:did you mean:?|maybe you meant) '(?<name>[^']+)'",
    sentence!("The message asks whether you meant {name}."),
)];
