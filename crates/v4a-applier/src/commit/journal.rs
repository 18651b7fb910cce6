//! The journal's format, which `docs/guarantees.md` describes.
//!
//! Anyone who can write to the tree can write a journal, so it names no side file: those names
//! follow from its ID and the step's number. Its paths are checked as it is read.

use std::fmt::Write;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use bstr::{ByteSlice, ByteVec};
use foldhash::HashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::step::{Action, Step, absent_is_fine};
use crate::change::{File, Node};
use crate::spelling::folded;
use crate::{Cause, Content, FileKind, FileSystem, Rename, Stat, paths};

const MAGIC: &str = "v4a-journal ";
const VERSION: &str = "1";
/// With its suffix, it must fit in the 255 bytes that most file systems allow.
const LONGEST_KEPT_NAME: usize = 200;
const ACTIONS: [(Action, &str); 5] = [
    (Action::Remove, "remove"),
    (Action::RemoveDirectory, "rmdir"),
    (Action::MakeDirectory, "mkdir"),
    (Action::Create, "create"),
    (Action::Replace, "replace"),
];

pub(super) struct Journal {
    pub(super) id: u64,
    pub(super) root: PathBuf,
    pub(super) entries: Vec<Entry>,
    /// For a step that creates `A` after one that removes `a`, the index of the removal.
    removals: HashMap<usize, usize>,
}

pub(super) struct Entry {
    pub(super) action: Action,
    pub(super) path: PathBuf,
    pub(super) side_directory: PathBuf,
    pub(super) old: Fingerprint,
    pub(super) new: Fingerprint,
}

/// The files that a step may keep beside the tree's own.
#[derive(Clone, Copy)]
pub(super) enum Side {
    /// The new file before its swap. After an exchange, the old one.
    Staged,
    /// The old file, set aside.
    Backup,
    /// For a write in place, a copy of the old bytes, in the root.
    OldCopy,
    /// Likewise of the new bytes.
    NewCopy,
    /// The name of that copy while the file is being written. Only then can the file be torn.
    Writing,
}

/// Which content of a file recovery keeps for someone to look at.
#[derive(Clone, Copy)]
pub(super) enum Version {
    Old,
    New,
}

/// Enough to recognise a file again, even in a copy of the tree.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Fingerprint {
    Nothing,
    /// The length and hash of the bytes.
    Bytes(u64, u128),
    /// The length and modification time of a file that was not read.
    Unread(u64, u128),
    /// The length and hash of the target.
    Link(u64, u128),
}

impl Fingerprint {
    fn of(node: Option<&Node>) -> Self {
        match node {
            Some(Node::File(File { content: Some(content), .. })) => Self::of_bytes(content),
            Some(Node::File(File { stored: Some((_, stat)), .. })) => Self::of_unread(stat),
            Some(Node::Link(target)) => Self::of_link(target),
            _ => Self::Nothing,
        }
    }

    pub(super) fn of_bytes(content: &Content) -> Self {
        let mut hasher = Xxh3Default::new();
        content.pieces().for_each(|piece| hasher.update(piece));
        Self::Bytes(content.len() as u64, hasher.digest128())
    }

    fn of_unread(stat: &Stat) -> Self {
        let since_epoch =
            stat.modified.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
        Self::Unread(stat.len, since_epoch.unwrap_or_default().as_nanos())
    }

    fn of_link(target: &Path) -> Self {
        let bytes = target.as_os_str().as_encoded_bytes();
        Self::Link(bytes.len() as u64, xxhash_rust::xxh3::xxh3_128(bytes))
    }

    /// Whether this is what is at the path.
    pub(super) fn is_at(self, fs: &dyn FileSystem, path: &Path) -> io::Result<bool> {
        let Some(stat) = fs.stat(path)? else { return Ok(false) };
        Ok(match (self, stat.kind) {
            (Self::Bytes(len, _), FileKind::File) => {
                len == stat.len && self == Self::of_bytes(&fs.read(path, len)?.0)
            }
            (Self::Unread(..), FileKind::File) => self == Self::of_unread(&stat),
            (Self::Link(..), FileKind::Link) => self == Self::of_link(&fs.read_link(path)?),
            _ => false,
        })
    }

    fn print(self) -> String {
        match self {
            Self::Nothing => "-".into(),
            Self::Bytes(len, hash) => format!("bytes:{len}:{hash:x}"),
            Self::Unread(len, time) => format!("unread:{len}:{time:x}"),
            Self::Link(len, hash) => format!("link:{len}:{hash:x}"),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let [kind, len, value] = text.split(':').collect::<Vec<_>>()[..] else {
            return (text == "-").then_some(Self::Nothing);
        };
        let (len, value) = (len.parse().ok()?, u128::from_str_radix(value, 16).ok()?);
        match kind {
            "bytes" => Some(Self::Bytes(len, value)),
            "unread" => Some(Self::Unread(len, value)),
            "link" => Some(Self::Link(len, value)),
            _ => None,
        }
    }
}

impl Journal {
    pub(super) fn of(steps: &[Step], root: &Path) -> Self {
        let entry = |step: &Step| Entry {
            action: step.action,
            path: step.effect.path.clone(),
            side_directory: step.side_directory.clone(),
            old: Fingerprint::of(step.effect.before.as_ref()),
            new: Fingerprint::of(step.effect.after.as_ref()),
        };
        Self::new(fastrand::u64(..), root, steps.iter().map(entry).collect())
    }

    fn new(id: u64, root: &Path, entries: Vec<Entry>) -> Self {
        let (mut removed, mut removals) = (HashMap::default(), HashMap::default());
        for (index, entry) in entries.iter().enumerate() {
            if entry.action == Action::Remove {
                removed.insert(folded(&entry.path), index);
            } else if entry.action == Action::Create && !removed.is_empty() {
                removals.extend(removed.get(&folded(&entry.path)).map(|removal| (index, *removal)));
            }
        }
        Self { id, root: root.to_owned(), entries, removals }
    }

    /// Whether the step follows the removal of its name in another letter case, and that file is
    /// not set aside.
    pub(super) fn waits_for_removal(&self, fs: &dyn FileSystem, index: usize) -> io::Result<bool> {
        let Some(removal) = self.removals.get(&index) else { return Ok(false) };
        Ok(fs.stat(&self.side(*removal, Side::Backup))?.is_none())
    }

    /// A name that tidying spares.
    pub(super) fn kept_name(&self, index: usize, version: Version) -> String {
        let name = self.entries[index].path.file_name().unwrap_or_default().to_string_lossy();
        let name = &name[..name.floor_char_boundary(LONGEST_KEPT_NAME)];
        let extension = match version {
            Version::Old => "orig",
            Version::New => "new",
        };
        format!("{name}.{:08x}-{index}.{extension}", self.id as u32)
    }

    pub(super) fn side(&self, index: usize, side: Side) -> PathBuf {
        let (directory, suffix) = match side {
            Side::Staged => (&self.entries[index].side_directory, "staged"),
            Side::Backup => (&self.entries[index].side_directory, "backup"),
            Side::OldCopy => (&self.root, "old"),
            Side::NewCopy => (&self.root, "new"),
            Side::Writing => (&self.root, "writing"),
        };
        directory.join(format!("{}-{:016x}-{index}-{suffix}", paths::SWAP, self.id))
    }

    /// Records whether the step's file is being written in place.
    pub(super) fn mark_writing(
        &self,
        fs: &dyn FileSystem,
        index: usize,
        is_writing: bool,
    ) -> io::Result<()> {
        let (idle, writing) = (self.side(index, Side::NewCopy), self.side(index, Side::Writing));
        let (from, to) = if is_writing { (idle, writing) } else { (writing, idle) };
        absent_is_fine(fs.rename(&from, &to, Rename::Replace))
    }

    /// `None` if recovery would refuse it, since a path is outside the root or under `.git`.
    pub(super) fn print(&self) -> Option<Content> {
        let mut text = format!("{MAGIC}{VERSION}\n{:016x}\n", self.id);
        for entry in &self.entries {
            let path =
                entry.path.strip_prefix(&self.root).ok().filter(|path| is_recoverable(path))?;
            let depth = entry.path.strip_prefix(&entry.side_directory).ok()?.iter().count();
            let (_, action) = ACTIONS.iter().find(|(action, _)| *action == entry.action)?;
            let (old, new) = (entry.old.print(), entry.new.print());
            let path = Vec::from_path_lossy(path);
            writeln!(text, "{action}\t{depth}\t{old}\t{new}\t{}", path.escape_bytes()).ok()?;
        }
        Some((text + "end\n").into_bytes().into())
    }

    /// `None` if the journal was cut short while it was written, before any step was staged.
    pub(super) fn parse(bytes: &[u8], root: &Path) -> Result<Option<Self>, Cause> {
        let malformed = || Cause::BadJournal("it is malformed");
        let header = format!("{MAGIC}{VERSION}\n");
        let Some(rest) = bytes.strip_prefix(header.as_bytes()) else {
            return match bytes {
                _ if header.as_bytes().starts_with(bytes) => Ok(None),
                _ if bytes.starts_with(MAGIC.as_bytes()) => {
                    Err(Cause::BadJournal("it needs a newer release of v4a"))
                }
                _ => Err(malformed()),
            };
        };
        let Some(rest) = rest.strip_suffix(b"\nend\n") else { return Ok(None) };
        let mut lines = rest.to_str().map_err(|_| malformed())?.split('\n');
        let id =
            lines.next().and_then(|id| u64::from_str_radix(id, 16).ok()).ok_or_else(malformed)?;
        let entries = lines.map(|line| {
            let (entry, depth) = parse_entry(line).ok_or_else(malformed)?;
            if !is_recoverable(&entry.path) || !(1..=entry.path.iter().count()).contains(&depth) {
                return Err(Cause::BadJournal("it names a path that no commit writes"));
            }
            let path = paths::join(root, &entry.path);
            let side_directory = path.ancestors().nth(depth).unwrap_or(root).to_owned();
            Ok(Entry { path, side_directory, ..entry })
        });
        Ok(Some(Self::new(id, root, entries.collect::<Result<_, _>>()?)))
    }
}

/// The entry with its path still relative, and how many levels up its side directory is.
fn parse_entry(line: &str) -> Option<(Entry, usize)> {
    let [action, depth, old, new, path] = line.split('\t').collect::<Vec<_>>()[..] else {
        return None;
    };
    let entry = Entry {
        action: ACTIONS.iter().find(|(_, name)| *name == action)?.0,
        path: Vec::unescape_bytes(path).into_path_buf().ok()?,
        side_directory: PathBuf::new(),
        old: Fingerprint::parse(old)?,
        new: Fingerprint::parse(new)?,
    };
    Some((entry, depth.parse().ok()?))
}

fn is_recoverable(relative: &Path) -> bool {
    relative.components().all(|component| {
        matches!(component, Component::Normal(name) if !paths::is_git(name) && !paths::is_reserved(name))
    })
}
