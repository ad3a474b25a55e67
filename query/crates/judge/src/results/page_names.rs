//! The file names of the contestants' pages. Links to a page get sent out, so its name depends on
//! nobody else, and a page that is there keeps its name.

use std::collections::{HashMap, HashSet};

use super::Results;
use crate::class::{Contestant, sorted_words};

pub struct PageName {
    pub file: String,
    /// Of the contestant's identity, such as `df6d3493`.
    pub checksum: String,
}

pub fn page_names(contestants: &[Contestant], results: &Results) -> Vec<PageName> {
    let earlier = &results.earlier.contestants;
    let by_checksum = earlier.iter().filter_map(|one| Some((one.checksum.as_ref()?, &one.page)));
    let by_checksum = HashMap::<_, _>::from_iter(by_checksum);
    let by_name =
        HashMap::<_, _>::from_iter(earlier.iter().map(|one| (sorted_words(&one.name), &one.page)));

    let mut used = HashSet::new();
    let checksum_of = |contestant: &Contestant| {
        let mut checksum = crc32fast::hash(contestant.identities[0].as_bytes());
        while !used.insert(checksum) {
            checksum = checksum.wrapping_add(1);
        }
        format!("{checksum:08x}")
    };
    let checksums = Vec::from_iter(contestants.iter().map(checksum_of));
    // Everybody takes the page with their own checksum before anybody looks further.
    let own_files =
        Vec::from_iter(checksums.iter().map(|checksum| by_checksum.get(checksum).copied()));
    let mut taken = HashSet::<&String>::from_iter(own_files.iter().flatten().copied());
    let page_name =
        |((contestant, checksum), own_file): ((&Contestant, String), Option<&String>)| {
            let Contestant { name, own_name, identities, .. } = contestant;
            let hashed =
                identities.iter().map(|one| format!("{:08x}", crc32fast::hash(one.as_bytes())));
            let named = [name]
                .into_iter()
                .chain(identities)
                .filter_map(|one| by_name.get(&sorted_words(one)));
            let mut others = hashed.filter_map(|one| by_checksum.get(&one)).chain(named).copied();
            let file = own_file.or_else(|| others.find(|file| taken.insert(file))).cloned();
            PageName {
                file: file.unwrap_or_else(|| format!("{}{checksum}.html", slug(own_name))),
                checksum,
            }
        };
    contestants.iter().zip(checksums).zip(own_files).map(page_name).collect()
}

/// `Ann Lee` becomes `Ann-Lee-`, which is safe on any system and in a link.
fn slug(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| word.chars().chain(['-'])).take(40).collect()
}
