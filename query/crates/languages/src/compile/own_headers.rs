//! A student's own headers, where they are not at the very path that a source gives.

use std::collections::HashSet;

use super::workshop::Workshop;
use crate::source::tokens::included;
use crate::source::{Folder, Source};

impl Workshop<'_> {
    /// Makes `#include "Lib\Tiles.h"` find `lib/tiles.h`, as on Windows, and `#include "tiles.h"` find
    /// `include/tiles.h`, as in an editor's project. The file that is asked for includes the real one.
    pub fn forward_headers(&self, source: &Source, folder: &Folder) {
        let mut sources = vec![source];
        let mut known = HashSet::from([source.number]);
        while let Some(source) = sources.pop() {
            let text = source.text();
            for written in text.lines().filter_map(|line| included(line, '"', '"')) {
                let Some(header) = folder.find(source, written) else { continue };
                sources.extend(known.insert(header.number).then_some(&**header));
                if let Some(asked) = source.beside(written.as_ref())
                    && asked != header.path
                    && !self.in_copy(&asked).exists()
                {
                    let start = format!("#include \"{}", "../".repeat(asked.iter().count() - 1));
                    let line =
                        [start.as_bytes(), header.path.as_os_str().as_encoded_bytes(), b"\"\n"];
                    // If no file can have that name, the compiler says what is missing.
                    let _ = self.write(&self.in_copy(&asked), &line.concat());
                }
            }
        }
    }
}
