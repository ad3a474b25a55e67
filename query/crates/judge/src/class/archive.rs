//! Unpacks a zip file, and the zip files in it, within limits.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use bubble_languages::{Decoder, has_extension};
use bubble_locale::{Sentence, sentence};
use bubble_sandbox::Scratch;
use zip::ZipArchive;

use super::unused::{self, Reason};
use super::walk::{self, Item, Kind};

/// For a zip together with the zips in it. What is left out does not count.
const MAX_ENTRIES: u64 = 20_000;
const MAX_MEBIBYTES: u64 = 1024;
/// A download, a student's zip in it, and a project's zip in that.
const MAX_NESTING: usize = 3;
/// A larger entry is left out. So one student's video does not make a download too large.
const MAX_FILE_MEBIBYTES: u64 = 4;
const MAX_INNER_ZIP_MEBIBYTES: u64 = 100;
/// A longer path might not fit under a compiler's folder.
const MAX_PATH_BYTES: usize = 1000;

type Archive = ZipArchive<BufReader<File>>;

/// What a zip and those in it may still unpack.
struct Allowance {
    entries: u64,
    bytes: u64,
}

/// What to do about one entry.
pub(super) struct Step {
    /// It has only plain parts, and so leads nowhere but down.
    pub name: PathBuf,
    kind: Kind,
    size: u64,
}

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// The zip as a folder followed by all that it holds, or else the zip with the reason why not.
/// An error is the grader's own, such as a full disk.
pub fn unpack(zip: Item, scratch: &Scratch) -> Result<Vec<Item>> {
    let mut allowance = Allowance { entries: MAX_ENTRIES, bytes: MAX_MEBIBYTES << 20 };
    let (mut items, mut zips) = (Vec::new(), vec![zip]);
    for _ in 0..MAX_NESTING {
        // The small ones come first, so that a large one uses up nobody else's share.
        zips.sort_by_cached_key(|zip| open(&zip.path).map(|(_, steps)| share(&steps)).ok());
        for zip in std::mem::take(&mut zips) {
            let folder = scratch.folder()?.keep();
            let inside = unpack_one(&zip.path, &folder, &mut allowance);
            scratch.ensure_room()?;
            let kind =
                inside.as_ref().map_or_else(|why| Kind::LeftOut(*why.clone()), |_| Kind::Folder);
            items.push(Item { path: zip.path, name: zip.name.clone(), kind });
            for item in inside.into_iter().flatten() {
                let list =
                    if item.is_file() && is_zip(&item.name) { &mut zips } else { &mut items };
                list.push(Item { name: zip.name.join(item.name), ..item });
            }
        }
    }
    let too_deep =
        sentence!("it lies in {limit} other zip files, which is too deep", limit = MAX_NESTING);
    items.extend(
        zips.into_iter().map(|zip| Item { kind: Kind::LeftOut(too_deep.clone().into()), ..zip }),
    );
    Ok(items)
}

fn unpack_one(
    zip: &Path,
    folder: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<Item>, Box<Reason>> {
    let (mut archive, steps) = open(zip).map_err(|error| damaged(&error))?;
    let (entries, bytes) = cost(&steps);
    if entries > allowance.entries || bytes > allowance.bytes {
        return Err(Box::new(too_large().into()));
    }
    *allowance = Allowance { entries: allowance.entries - entries, bytes: allowance.bytes - bytes };

    let mut left_out = Vec::new();
    for (index, Step { name, kind, size }) in steps.into_iter().enumerate() {
        let path = folder.join(&name);
        let parent = fs::create_dir_all(path.parent().unwrap_or(folder));
        let why = match kind {
            Kind::LeftOut(why) => Some(why),
            Kind::Folder => fs::create_dir_all(&path).err().map(|error| damaged(&error)),
            Kind::File => {
                let written = parent.and_then(|()| write(&mut archive, index, size, &path));
                written.err().map(|error| damaged(&error))
            }
        };
        left_out.extend(why.map(|why| Item { path, name, kind: Kind::LeftOut(why) }));
    }
    Ok(walk::items(folder, usize::MAX).into_iter().chain(left_out).collect())
}

/// It reads only the list of entries, which gives their sizes.
fn open(zip: &Path) -> io::Result<(Archive, Vec<Step>)> {
    let archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
    // Windows writes the names in the code page of its console.
    let decoder = Decoder::guess(archive.file_names_raw().map(|name| [name, b" "].concat()));
    let step = |index| {
        let entry = archive.by_index_data(index)?;
        let (name, size) = (decoder.decode(entry.name_raw()), entry.size());
        let limit =
            if is_zip(name.as_ref()) { MAX_INNER_ZIP_MEBIBYTES } else { MAX_FILE_MEBIBYTES };
        let kind = match () {
            () if entry.is_symlink() => Kind::LeftOut(unused::LINK),
            () if name.ends_with(['/', '\\']) => Kind::Folder,
            () if entry.encrypted() => Kind::LeftOut(sentence!("it needs a password").into()),
            () if size > limit << 20 => {
                Kind::LeftOut(sentence!("it is larger than {limit} MiB", limit = limit).into())
            }
            () => Kind::File,
        };
        Ok(Step::new(&name, kind, size))
    };
    let steps = (0..archive.len()).map(step).collect::<io::Result<_>>()?;
    Ok((archive, steps))
}

impl Step {
    pub fn new(written: &str, kind: Kind, size: u64) -> Self {
        let parts = written.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let mut name = PathBuf::new();
        for part in parts {
            // On Windows, `C:x` is not plain either.
            let is_plain =
                matches!(Path::new(part).components().next(), Some(Component::Normal(_)));
            if !is_plain || written.len() > MAX_PATH_BYTES {
                let why = sentence!("its path leads out of the zip file, or is too long");
                let name = bubble_text::shortened(written, 60).replace(['/', '\\', ':'], "_");
                return Self {
                    name: format!("({name})").into(),
                    kind: Kind::LeftOut(why.into()),
                    size: 0,
                };
            }
            name.push(part);
            // An empty folder stands for all that `.git` or `node_modules` holds.
            if walk::why_skipped(part).is_some() {
                return Self { name, kind: Kind::Folder, size: 0 };
            }
        }
        Self { name, size: if matches!(kind, Kind::File) { size } else { 0 }, kind }
    }
}

/// The files and folders that it would make, and their bytes.
fn cost(steps: &[Step]) -> (u64, u64) {
    let mut names = HashSet::new();
    for step in steps {
        let paths = step.name.ancestors().filter(|path| path.parent().is_some());
        paths.take_while(|&path| names.len() as u64 <= MAX_ENTRIES && names.insert(path)).count();
    }
    (names.len() as u64, steps.iter().map(|step| step.size).sum())
}

/// How much of an allowance it takes, on one scale for both limits.
fn share(steps: &[Step]) -> u64 {
    let (entries, bytes) = cost(steps);
    bytes.max(entries * ((MAX_MEBIBYTES << 20) / MAX_ENTRIES))
}

/// No more is written than the list of entries promised.
fn write(archive: &mut Archive, index: usize, size: u64, path: &Path) -> io::Result<()> {
    let mut entry = archive.by_index(index)?.take(size + 1);
    let mut file = File::create_new(path)?;
    let written = io::copy(&mut entry, &mut file);
    drop(file);
    if written.as_ref().ok() != Some(&size) {
        fs::remove_file(path)?;
        return Err(written.err().unwrap_or(ErrorKind::InvalidData.into()));
    }
    Ok(())
}

fn damaged(error: &io::Error) -> Reason {
    if error.kind() == ErrorKind::PermissionDenied {
        return unused::unreadable(error);
    }
    sentence!("it cannot be unpacked, as it is damaged or packed in an unusual way").into()
}

fn too_large() -> Sentence {
    sentence!(
        "it is too large: a zip file and those in it may hold {files} files and {size} MiB",
        files = MAX_ENTRIES,
        size = MAX_MEBIBYTES
    )
}
