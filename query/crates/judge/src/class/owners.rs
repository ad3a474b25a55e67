//! Whose each file of a download is.

use bubble_locale::{Sentence, sentence};

use super::download::Entry;
use super::upload::Upload;

#[derive(Default)]
pub struct Owners<'a> {
    pub uploads: Vec<Upload<'a>>,
    /// What belongs to nobody, with the reason.
    pub ownerless: Vec<(Entry<'a>, Sentence)>,
    /// The readings that rest on one word of a name.
    pub by_one_word: Vec<Sentence>,
}

pub const NAMES_NOBODY: Sentence =
    sentence!("it is in no contestant's folder, and its name does not say whose it is");
