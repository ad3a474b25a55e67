//! The file names of the contestants' pages. Links to a page get sent out, so its name depends on
//! nobody else, and a page that is there keeps its name.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use maud::Render;

use super::Results;
use super::layout::PAGES;

/// A page's title and mark lie within so many bytes of its start.
const HEAD: u64 = 4 << 10;

pub struct PageName {
    pub file: String,
    /// It stands in the page's head, in the element `<meta name="contestant">`.
    pub mark: String,
}

/// A name for each person, who is given by their name and identity.
pub fn page_names<'a>(
    people: impl Iterator<Item = (&'a str, &'a str)>,
    results: &Results,
) -> Vec<PageName> {
    let mut earlier = earlier_pages(results);
    let mut marks = HashSet::new();
    let page_name = |(name, identity): (&str, &str)| {
        let mut checksum = crc32fast::hash(identity.as_bytes());
        while !marks.insert(checksum) {
            checksum = checksum.wrapping_add(1);
        }
        let mark = format!("{checksum:08x}");
        let file = earlier.remove(&mark).or_else(|| earlier.remove(&name.render().into_string()));
        PageName { file: file.unwrap_or_else(|| format!("{}{mark}.html", slug(identity))), mark }
    };
    people.map(page_name).collect()
}

/// The file of each page by its mark. Those of release 1.1.0 have none, and go by their title.
fn earlier_pages(results: &Results) -> HashMap<String, String> {
    let key_and_file = |name: &Path| {
        let mut head = Vec::new();
        File::open(results.path(name)).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
        let head = String::from_utf8_lossy(&head);
        let between = |start: &str, end: char| Some(head.split_once(start)?.1.split_once(end)?.0);
        let key =
            between("name=\"contestant\" content=\"", '"').or_else(|| between("<title>", '<'))?;
        Some((key.to_owned(), name.file_name()?.to_str()?.to_owned()))
    };
    results.own_files(&[PAGES]).iter().filter_map(|name| key_and_file(name)).collect()
}

/// The words of a name with a dash after each, which is safe on any system and in a link.
fn slug(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| word.chars().chain(['-'])).take(40).collect()
}
