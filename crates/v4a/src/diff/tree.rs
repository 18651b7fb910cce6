//! Reads the files that differ between two paths.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use v4a_applier::{Disk, FileKind, FileSystem, Stat};
use walkdir::WalkDir;

use super::{DiffError, inexpressible};

type Files = BTreeMap<String, Vec<u8>>;
type Listing = BTreeMap<String, (PathBuf, Stat)>;

/// Two checkouts of one tree often differ in these bits.
const USUAL_UMASKS: u32 = 0o022;

fn at(path: &Path) -> impl Fn(io::Error) -> DiffError {
    move |source| DiffError::Io { path: path.to_owned(), source }
}

/// Refuses every difference that is not in the bytes of a regular file.
pub(super) fn differing_files(old: &Path, new: &Path) -> Result<(Files, Files), DiffError> {
    let name = old.to_string_lossy();
    let (before, after) = (list(old, &name)?, list(new, &name)?);
    if old.is_dir() != new.is_dir() {
        return Err(inexpressible(&name, "the difference between a file and a directory"));
    }
    let mut files = (Files::new(), Files::new());
    for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        let (old, new) = (before.get(name), after.get(name));
        let kind = |entry: Option<&(PathBuf, Stat)>| entry.map(|(_, stat)| stat.kind);
        let target =
            |entry: Option<&(PathBuf, Stat)>| entry.and_then(|(path, _)| path.read_link().ok());
        let directory = format!("{name}/");
        let has_children = after
            .range(directory.clone()..)
            .next()
            .is_some_and(|(inside, _)| inside.starts_with(&directory));
        let unsayable = match (kind(old), kind(new)) {
            (Some(FileKind::Link), None) => old
                .filter(|(path, _)| path.is_dir())
                .map(|_| "the removal of a link to a directory"),
            (Some(FileKind::Link), _) | (_, Some(FileKind::Link)) if target(old) != target(new) => {
                Some("a symbolic link")
            }
            (old @ Some(FileKind::Special), new) | (old, new @ Some(FileKind::Special))
                if old != new =>
            {
                Some("a FIFO, socket or device")
            }
            (Some(FileKind::Directory), Some(FileKind::File)) => {
                Some("a directory that becomes a file")
            }
            (None | Some(FileKind::File), Some(FileKind::Directory)) if !has_children => {
                Some("an empty directory")
            }
            (_, Some(FileKind::File)) => match (old, new) {
                (Some((_, old)), Some((_, new))) if (old.mode ^ new.mode) & !USUAL_UMASKS != 0 => {
                    Some("a change of mode")
                }
                (None, Some((_, new))) if new.mode & 0o111 != 0 => {
                    Some("the executable mode of a new file")
                }
                _ => None,
            },
            _ => None,
        };
        if let Some(what) = unsayable {
            return Err(inexpressible(name, what));
        }
        let read = |entry: Option<&(PathBuf, Stat)>| {
            let file = entry.filter(|(_, stat)| stat.kind == FileKind::File);
            file.map(|(path, _)| std::fs::read(path).map_err(at(path))).transpose()
        };
        let is_deleted =
            matches!((kind(old), kind(new)), (Some(FileKind::File | FileKind::Link), None));
        let (old, new) = (if is_deleted { Some(Vec::new()) } else { read(old)? }, read(new)?);
        if old != new {
            files.0.extend(old.map(|bytes| (name.clone(), bytes)));
            files.1.extend(new.map(|bytes| (name.clone(), bytes)));
        }
    }
    Ok(files)
}

/// Everything under a directory, or the one file under `file_name`.
fn list(path: &Path, file_name: &str) -> Result<Listing, DiffError> {
    let real = path.canonicalize().map_err(at(path))?;
    let is_directory = real.is_dir();
    let disk = Disk::unconfined(if is_directory { &real } else { real.parent().unwrap_or(&real) })
        .map_err(at(path))?;
    let start = if is_directory {
        disk.root().to_owned()
    } else {
        disk.root().join(real.file_name().unwrap_or_default())
    };
    let walk = WalkDir::new(&start).min_depth(usize::from(is_directory)).into_iter();
    let mut listing = Listing::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || entry.file_name() != ".git") {
        let entry = entry
            .map_err(|error| DiffError::Io {
                path: error.path().unwrap_or(path).to_owned(),
                source: error.into(),
            })?
            .into_path();
        let names = entry.strip_prefix(&start).unwrap_or(&entry).iter().map(|name| name.to_str());
        let names = names.collect::<Option<Vec<_>>>();
        let names = names
            .ok_or_else(|| inexpressible(&entry.to_string_lossy(), "a name that is not UTF-8"))?;
        let name = if is_directory { names.join("/") } else { file_name.to_owned() };
        if let Some(stat) = disk.stat(&entry).map_err(at(&entry))? {
            listing.insert(name, (entry, stat));
        }
    }
    Ok(listing)
}
