//! The reader of messages for a fuzzer, with no tool and no file.

use crate::languages::BUILT_IN;
use crate::messages::{Diagnostic, Reader};
use crate::source::{Folder, Source, Submission};

/// The errors in a message, read as a compiler's and as a dying program's. Any number picks a
/// built-in language, and the source is called `a`.
pub fn errors(language: usize, source: &[u8], message: &[u8]) -> [Option<Diagnostic>; 2] {
    let recipe = BUILT_IN[language % BUILT_IN.len()];
    let source = Source::new(0, "a".as_ref(), Some(recipe.language), source.into());
    let folder = Folder::new(vec![source.into()]);
    let submission = Submission::starting_at(&folder.files[0], &folder).expect("it has a language");
    let reader = Reader::new(recipe.wording, &submission, Vec::new());
    let trace = reader.trace(message);
    [reader.first_error(&trace.message).map(|(_, error)| error), trace.error]
}
