//! Names that are not UTF-8, such as an archive from Windows leaves on Linux.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bubble_input::printable;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use walkdir::WalkDir;

use crate::{locale, text};

/// Enough for a wrapping folder, a student's, and the files of a project.
const DEPTH: usize = 4;

/// One short name tells too little, so the encoding is guessed once, from all of a class's.
#[derive(Clone, Copy)]
pub struct NameEncoding(&'static Encoding);

impl NameEncoding {
    pub fn guess(class: &Path) -> Self {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        for entry in WalkDir::new(class).max_depth(DEPTH).sort_by_file_name().into_iter().flatten()
        {
            if entry.file_name().to_str().is_none() {
                detector.feed(&[entry.file_name().as_encoded_bytes(), b" "].concat(), false);
            }
        }
        Self(detector.guess(locale::encoding_hint(), Utf8Detection::Deny))
    }

    /// With each of its parts in UTF-8.
    pub fn decode(self, path: &Path) -> PathBuf {
        let decode = |part: &OsStr| match part.to_str() {
            Some(text) => text.to_owned(),
            None => self.0.decode_without_bom_handling(part.as_encoded_bytes()).0.into_owned(),
        };
        path.to_str().map_or_else(|| path.iter().map(decode).collect(), PathBuf::from)
    }

    /// In its own letters, and safe to show.
    pub fn show(self, path: impl AsRef<Path>) -> String {
        text::name(self.decode(path.as_ref()))
    }

    /// A piece of the decoded `name` as the bytes that it was, which no other guess changes.
    pub fn undo(self, piece: String, name: &OsStr) -> String {
        match name.to_str() {
            Some(_) => piece,
            None => printable(&self.0.encode(&piece).0),
        }
    }
}
