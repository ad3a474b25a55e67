//! What GCC, Clang, the linker, the C library and a checked build say.

use bubble_locale::sentence;

use crate::messages::{Wording, plain};

/// Where an expression has two wordings, they are GCC's and Clang's.
#[rustfmt::skip]
pub static WORDING: Wording = Wording {
    errors: &[
        r"^\S.*?:\d+:\d+: (?:fatal )?error: (?<words>.*)",
        // The linker names no severity, and the compiler's own line after it only says that it failed.
        r"(?<words>(?:undefined reference to|multiple definition of|relocation truncated to fit)[^;\n]*)",
        r"^\S.*?: (?:fatal )?error: (?<words>.*)",
    ],
    led_from: Some(r"^.*(?:required from|requested) here$"),
    missing: &[
        r"undefined (?:reference to [`']|symbol: )(?:\S*::)?(?<name>[^\s'(\[]+)",
        r#"^ *"_?(?:\S*::)?(?<name>[^\s"(]+).*", referenced from:"#,
    ],
    crashes: &[
        r":\d+:\d+: runtime error: (?<words>.*)",
        r"(?<words>Assertion [`'].*' failed)",
        r"(?:terminate called after throwing an instance of '|terminating .*uncaught exception of type )(?<words>[\w:]+)",
        r"ERROR: AddressSanitizer: (?<words>[\w-]+)",
        r"(?<words>(?:stack smashing|buffer overflow) detected|^(?:free|malloc|realloc|munmap_chunk)\(\): .*|^double free or .*|^corrupted size .*)",
    ],
    out_of_memory: &["^std::bad_alloc"],
    noise: &[r"^collect2: error", r"^\S*: error: linker command failed"],
    plain: &[
        (r"^'(?<name>[^']+)' (?:was not declared|has not been declared|undeclared|does not name a type)", plain::UNKNOWN_NAME),
        (r"^(?:use of undeclared identifier|unknown type name) '(?<name>[^']+)'", plain::UNKNOWN_NAME),
        (r"^expected (?:',' or )?'(?<name>[^']+)'(?:$| before| after| at end)", plain::EXPECTED),
        (r"^(?:redeclaration|redefinition) of '(?:[^' ]+ )*(?<name>\w+)'", plain::DECLARED_TWICE),
        (r"^missing terminating ' character", plain::OPEN_STRING),
        (r"^(?:invalid conversion from|cannot convert|cannot initialize a variable of type)", plain::WRONG_TYPE),
        (r"^'?(?<name>[^']+?)(?:: No such file or directory|' file not found)", plain::NO_FILE),
        (r"^relocation truncated|^size .* (?:exceeds maximum object size|is too large)|^array is too large", plain::HUGE_ARRAY),
        (r"^undefined reference to '(?:Win)?(?<name>[Mm]ain)(?:@16)?'", plain::NO_MAIN),
        (r"^undefined reference to '(?<name>[^']+)'", sentence!("The linker found no definition of {name}.")),
        (r"^multiple definition of '(?<name>[^']+)'", sentence!("The linker found two definitions of {name}.")),

        (r"^index .* out of bounds|^Assertion '__(?:n|pos) <=? (?:this->)?size\(\)'", plain::BAD_INDEX),
        (r"-buffer-(?:over|under)flow$|with insufficient space for an object", sentence!("The program used memory outside its array or variable.")),
        (r"^division by zero", plain::DIVISION),
        (r"^signed integer overflow", plain::OVERFLOW),
        (r"^execution reached the end of a value-returning function", sentence!("This function must return a value, but it reached its end without return.")),
        (r"null pointer", plain::NULL),
        (r"^stack-overflow", plain::TOO_DEEP),
        (r"^SEGV$|-use-after-", plain::FOREIGN_MEMORY),
        (r"^std::out_of_range", sentence!("An index or a number was outside the range that is allowed.")),
        (r"^Assertion ", sentence!("A condition that must be true at this place was false.")),
        (r" detected$|^\w+\(\): |^double free or|^corrupted size", sentence!("The program damaged its own memory.")),
    ],
    ..Wording::UNKNOWN
};
