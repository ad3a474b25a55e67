//! The file names of the contestants' pages. Links to a page get sent out, so its name depends on
//! nobody else, and a page that is there keeps its name.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Results;
use crate::class::Contestant;
use crate::layout::PAGES;

/// A page's `<title>` and `<meta name="contestant">` lie within so many bytes of its start.
const HEAD: u64 = 4 << 10;

pub struct PageName {
    pub file: String,
    /// A checksum of the contestant's identity, such as `df6d3493`. It stands in the page's
    /// `<meta name="contestant">`, where the next grading finds it.
    pub mark: String,
}

pub fn page_names(contestants: &[Contestant], results: &Results) -> Vec<PageName> {
    let mut earlier = earlier_pages(results);
    let mut taken = HashSet::new();
    let mark_of = |contestant: &Contestant| {
        let mut checksum = crc32fast::hash(contestant.identity.as_bytes());
        while !taken.insert(checksum) {
            checksum = checksum.wrapping_add(1);
        }
        format!("{checksum:08x}")
    };
    let marks = Vec::from_iter(contestants.iter().map(mark_of));
    // Everybody takes the page with their own mark before anybody looks further.
    let own_files = Vec::from_iter(marks.iter().map(|mark| earlier.remove(mark)));
    let page_name = |((contestant, mark), own_file): ((&Contestant, String), Option<String>)| {
        // Release 1.2.0 took each of Brightspace's folders for a contestant, as may a grading
        // without `--names`.
        let checksum = |name: &String| format!("{:08x}", crc32fast::hash(name.as_bytes()));
        let by_folder = contestant.folders.iter().map(checksum);
        let titles = [contestant.name.clone(), contestant.identity.clone()];
        let file =
            own_file.or_else(|| by_folder.chain(titles).find_map(|key| earlier.remove(&key)));
        let new_file = || format!("{}{mark}.html", slug(&contestant.identity));
        PageName { file: file.unwrap_or_else(new_file), mark }
    };
    contestants.iter().zip(marks).zip(own_files).map(page_name).collect()
}

/// The file of each page by its mark. Those of release 1.1.0 have none, and go by their title.
fn earlier_pages(results: &Results) -> HashMap<String, String> {
    let key_and_file = |name: &Path| {
        let head = head(&results.path(name))?;
        let mark = between(&head, "name=\"contestant\" content=\"", '"').map(String::from);
        Some((mark.or_else(|| title(&head))?, name.file_name()?.to_str()?.to_owned()))
    };
    results.own_files(&[PAGES]).iter().filter_map(|name| key_and_file(name)).collect()
}

/// What the last grading called the owner of a page: `Red`, say, before a namesake made it `Red (12)`.
pub(super) fn earlier_name(file: &str, results: &Results) -> Option<String> {
    title(&head(&results.path(PAGES).join(file))?)
}

fn head(page: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(page).ok()?.take(HEAD).read_to_end(&mut head).ok()?;
    Some(String::from_utf8_lossy(&head).into())
}

fn title(head: &str) -> Option<String> {
    let title = between(head, "<title>", '<')?.replace("&lt;", "<").replace("&gt;", ">");
    Some(title.replace("&quot;", "\"").replace("&amp;", "&"))
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// `Ann Lee (7)` becomes `Ann-Lee-7-`, which is safe on any system and in a link.
fn slug(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| word.chars().chain(['-'])).take(40).collect()
}
