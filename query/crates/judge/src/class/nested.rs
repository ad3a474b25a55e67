//! Notices a whole class that was taken for one contestant.

use std::collections::HashSet;
use std::path::Path;

use super::download::Upload;
use super::owner::{self, Owner};
use super::problems::Problems;
use crate::source::{Files, HandedIn};
use crate::text;

/// One student among others may well keep old versions in folders. So there is a warning only if all
/// contestants look like classes, or if Moodle's names leave no doubt.
pub fn warnings(uploads: &[Upload], problems: &Problems) -> Vec<String> {
    let classes = Vec::from_iter(uploads.iter().map(|upload| inner_class(upload, problems)));
    let has_only_classes = uploads
        .iter()
        .zip(&classes)
        .all(|(upload, class)| class.is_some() || !has_a_source(upload));
    let warning = |(upload, class): (&Upload, Option<&Path>)| {
        let has_moodles_names =
            upload.files.iter().any(|file| owner::is_from_moodle(&text::name(&file.name)));
        class.filter(|_| has_only_classes || has_moodles_names).map(|class| {
            format!(
                "{} is graded as one contestant, but seems to hold several people's work; \
                 if it does, give the folder {} instead",
                upload.owner.name,
                text::name(class)
            )
        })
    };
    uploads.iter().zip(classes).filter_map(warning).collect()
}

fn has_a_source(upload: &Upload) -> bool {
    upload.files.iter().any(|file| crate::source::Language::of(&file.name).is_some())
}

/// The folder in which an upload's programs part into several people's folders or files.
fn inner_class<'a>(upload: &'a Upload, problems: &Problems) -> Option<&'a Path> {
    let files = Files::new(&upload.files);
    let mains = upload.files.iter().enumerate().filter(|&(index, _)| files.has_main(index));
    let mains = Vec::from_iter(mains.map(|(_, file)| file));
    let first = mains.first()?;
    let holds_all = |folder: &&Path| mains.iter().all(|file| file.path.starts_with(folder));
    let folder = first.path.ancestors().skip(1).take(first.name.iter().count()).find(holds_all)?;

    let owner = |file: &&HandedIn| {
        let mut parts = file.path.strip_prefix(folder).ok()?.iter().map(text::name);
        let name = parts.next()?;
        match parts.next() {
            Some(_) => Some(Owner::of_folder(&name)).filter(|one| !problems.is_named_in(&one.name)),
            // A file that lay in the class's folder has lost its owner's name.
            None if file.name.ends_with(&name) => Some(Owner::of_file(&name, problems)?.0),
            None => None,
        }
    };
    let owners = HashSet::<Owner>::from_iter(mains.iter().filter_map(owner));
    (owners.len() > 1).then_some(folder)
}
