//! No message about any source makes a language's reader panic, and what it finds is safe to show.
//! The first byte picks the language, and a form feed parts the message from the source.

#![no_main]

use bubble_languages::fuzzing::errors;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&language, rest)) = bytes.split_first() else { return };
    let mut parts = rest.splitn(2, |&byte| byte == b'\x0C');
    let [message, source] = [(); 2].map(|()| parts.next().unwrap_or_default());
    for error in errors(language.into(), source, message).into_iter().flatten() {
        let line = error.line.into_iter().flat_map(|line| [line.before, line.marked, line.after]);
        for text in line.chain([error.words]) {
            assert!(
                !text.contains(|letter: char| letter.is_control() && letter != '\t'),
                "{text:?}"
            );
        }
    }
});
