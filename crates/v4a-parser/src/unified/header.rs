//! The lines that a unified diff has above a file's hunks.

use super::names::{self, Name};
use crate::{FileOp, ParseErrorKind as Kind, UNNAMED_FILE, Unsupported};

/// How git's names for an empty file start, under SHA-1 and SHA-256.
const EMPTY_BLOBS: [&str; 2] = ["e69de29", "473a0f4"];

/// One line of a header, other than `---` and `+++`.
pub(super) enum HeaderLine<'l> {
    Git(&'l str),
    /// `diff -u a b` or `Index: a`.
    Command,
    /// The old and new blobs, and the mode that both have.
    Index([&'l str; 2], Option<&'l str>),
    /// An `index` line whose blobs a model has made up, as in `index abc..def`, and its mode.
    MadeUpIndex(Option<&'l str>),
    NewFile(&'l str),
    DeletedFile(&'l str),
    RenameFrom(&'l str),
    RenameTo(&'l str),
    Similarity,
    Refused(Unsupported),
}

impl<'l> HeaderLine<'l> {
    pub(super) fn of(line: &'l str) -> Option<Self> {
        // git quotes a CR in a name, so this is a whole diff whose lines end in one.
        if line.trim_end().contains('\r') {
            return None;
        }
        let after = |start: &str| line.strip_prefix(start);
        let mode = |start: &str| after(start).map(str::trim_end).filter(|mode| is_mode(mode));
        let differ = |start: &str| line.starts_with(start) && line.trim_end().ends_with(" differ");
        Some(match line.split(' ').next()? {
            "diff" if let Some(paths) = after("diff --git ") => Self::Git(paths.trim_end()),
            "diff" if after("diff --cc ").or(after("diff --combined ")).is_some() => {
                Self::Refused(Unsupported::Merge)
            }
            "diff" if line.starts_with("diff -") => Self::Command,
            "Index:" => Self::Command,
            "index" => {
                let mut words = after("index ")?.split_whitespace();
                let (blobs, mode) = (words.next()?.split_once(".."), words.next());
                let is_blob =
                    |name: &str| name.len() > 3 && name.chars().all(char::is_alphanumeric);
                match blobs.filter(|(old, new)| is_blob(old) && is_blob(new)) {
                    Some((old, new)) if mode.is_none_or(is_mode) => Self::Index([old, new], mode),
                    _ => Self::MadeUpIndex(mode),
                }
            }
            "new" if let Some(mode) = mode("new file mode ") => Self::NewFile(mode),
            "new" | "old" => {
                mode("new mode ").or(mode("old mode ")).map(|_| Self::Refused(Unsupported::Mode))?
            }
            "deleted" => Self::DeletedFile(mode("deleted file mode ")?),
            "rename" if let Some(path) = after("rename from ") => Self::RenameFrom(path),
            "rename" => Self::RenameTo(after("rename to ")?),
            "copy" => after("copy from ")
                .or(after("copy to "))
                .map(|_| Self::Refused(Unsupported::Copy))?,
            "similarity" | "dissimilarity" if line.trim_end().ends_with('%') => Self::Similarity,
            "GIT" if line.starts_with("GIT binary patch") => Self::Refused(Unsupported::Binary),
            "Binary" | "Files" if differ("Binary files ") || differ("Files ") => {
                Self::Refused(Unsupported::Binary)
            }
            "Binary"
                if line.starts_with("Binary file ")
                    && line.trim_end().ends_with(" has changed") =>
            {
                Self::Refused(Unsupported::Binary)
            }
            "Cannot" if line.starts_with("Cannot display: file marked as a binary type") => {
                Self::Refused(Unsupported::Binary)
            }
            "Property" if line.starts_with("Property changes on: ") => {
                Self::Refused(Unsupported::Properties)
            }
            "Submodule" if line.contains("..") && line.trim_end().ends_with([':', ')']) => {
                Self::Refused(Unsupported::Submodule)
            }
            "Symbolic" if differ("Symbolic links ") => Self::Refused(Unsupported::Link),
            _ => return None,
        })
    }

    /// Whether it tells of a change all by itself, with no header above it.
    pub(super) fn stands_alone(&self, line: &str) -> bool {
        let is_part_of_header =
            ["old ", "new ", "copy ", "GIT "].iter().any(|it| line.starts_with(it));
        matches!(self, Self::Refused(_)) && !is_part_of_header
    }

    /// Whether no text but a diff has such a line.
    pub(super) fn is_unmistakable(&self) -> bool {
        match self {
            Self::Git(_) | Self::Index(..) | Self::NewFile(_) | Self::DeletedFile(_) => true,
            Self::Refused(what) => *what != Unsupported::Copy,
            Self::Command | Self::MadeUpIndex(_) | Self::Similarity => false,
            Self::RenameFrom(_) | Self::RenameTo(_) => false,
        }
    }
}

/// Whether the line is hg's `diff -r 1a2b3c4d5e6f file`.
pub(super) fn is_from_hg(line: &str) -> bool {
    let revision = line.strip_prefix("diff -r ").and_then(|rest| rest.split_once(' '));
    revision
        .is_some_and(|(id, _)| id.len() == 12 && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

pub(super) fn is_empty_blob(blob: &str) -> bool {
    EMPTY_BLOBS.iter().any(|empty| empty.starts_with(blob) || blob.starts_with(empty))
}

fn is_mode(text: &str) -> bool {
    text.len() == 6 && text.bytes().all(|byte| matches!(byte, b'0'..=b'7'))
}

#[derive(Debug, Default)]
pub(super) struct Header {
    /// The number and text of its first line.
    pub(super) number: usize,
    pub(super) first_line: String,
    pub(super) has_command: bool,
    git_names: Option<(String, String)>,
    pub(super) old: Option<Name>,
    pub(super) new: Option<Name>,
    rename: (Option<String>, Option<String>),
    has_index: bool,
    is_new: bool,
    is_deleted: bool,
    pub(super) is_executable: bool,
    /// Whether git's blobs show that hunks must follow, or that a deleted file is empty.
    has_new_text: bool,
    pub(super) was_empty: bool,
}

impl Header {
    pub(super) fn at(number: usize, line: &str) -> Self {
        Self { number, first_line: line.to_owned(), ..Self::default() }
    }

    pub(super) fn take(&mut self, line: HeaderLine<'_>) -> Result<(), Kind> {
        let whole = |path: &str| names::unquote(path).map_or(path.trim_end().into(), |it| it.0);
        match line {
            HeaderLine::Git(paths) => {
                (self.git_names, self.has_command) = (names::split_pair(paths), true);
            }
            HeaderLine::Command => self.has_command = true,
            HeaderLine::Index([old, new], mode) => {
                (self.has_index, self.was_empty) = (true, is_empty_blob(old));
                self.has_new_text = !is_empty_blob(new) && new.bytes().any(|byte| byte != b'0');
                mode.map_or(Ok(()), |mode| self.check_mode(mode))?;
            }
            HeaderLine::MadeUpIndex(mode) => {
                self.has_new_text = !self.is_deleted;
                mode.map_or(Ok(()), |mode| self.check_mode(mode))?;
            }
            HeaderLine::NewFile(mode) => {
                self.check_mode(mode)?;
                if !matches!(mode, "100644" | "100664" | "100755") {
                    return Err(self.refusal(Unsupported::Mode));
                }
                (self.is_new, self.is_executable) = (true, mode == "100755");
            }
            HeaderLine::DeletedFile(mode) => {
                self.check_mode(mode)?;
                self.is_deleted = true;
            }
            HeaderLine::RenameFrom(path) => self.rename.0 = Some(whole(path)),
            HeaderLine::RenameTo(path) => self.rename.1 = Some(whole(path)),
            HeaderLine::Similarity => {}
            HeaderLine::Refused(what) => return Err(self.refusal(what)),
        }
        Ok(())
    }

    fn check_mode(&self, mode: &str) -> Result<(), Kind> {
        match mode {
            "120000" => Err(self.refusal(Unsupported::Link)),
            "160000" => Err(self.refusal(Unsupported::Submodule)),
            _ => Ok(()),
        }
    }

    fn refusal(&self, what: Unsupported) -> Kind {
        Kind::Unsupported { what, line: self.first_line.clone() }
    }

    /// Whether `---` and `+++` with these names go on with this header, or start the next.
    pub(super) fn continues_with(&self, names: [&Name; 2]) -> bool {
        let agree = if self.may_stand_alone() { names::are_same } else { names::agree };
        let is_known = |name: &str| {
            self.git_names.as_ref().is_none_or(|(old, new)| agree(name, old) || agree(name, new))
        };
        self.old.is_none()
            && self.new.is_none()
            && names.iter().filter_map(|it| it.named()).all(is_known)
    }

    /// Whether it says something even without hunks. What follows may then be about a namesake.
    fn may_stand_alone(&self) -> bool {
        self.renames().is_some() || self.is_new || self.is_deleted
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let git = self.git_names.iter().flat_map(|(old, new)| [&**old, &**new]);
        let renamed = self.rename.0.iter().chain(&self.rename.1).map(|path| &**path);
        self.old.iter().chain(&self.new).filter_map(Name::named).chain(git).chain(renamed)
    }

    pub(super) fn has_names(&self) -> bool {
        self.names().next().is_some()
    }

    pub(super) fn renames(&self) -> Option<&str> {
        self.rename.1.as_deref()
    }

    pub(super) fn adds(&self) -> bool {
        self.is_new || self.old.as_ref().is_some_and(|name| name.is_absent)
    }

    pub(super) fn deletes(&self) -> bool {
        self.is_deleted || self.new.as_ref().is_some_and(|name| name.is_absent)
    }

    pub(super) fn is_from_git(&self) -> bool {
        self.git_names.is_some()
    }

    /// Whether a text that ends after this header is incomplete.
    pub(super) fn needs_hunks(&self) -> bool {
        self.has_new_text || self.new.is_some() && !self.deletes()
    }

    /// Whether it speaks of the file that an operation's marker names.
    pub(super) fn is_about(&self, op: &FileOp<'_>) -> bool {
        let destination = op.move_to().or(self.renames());
        // Only an Update that does not move still needs lines.
        let needs_lines = matches!(op, FileOp::Update { move_to: None, .. });
        let agree = if needs_lines || !self.is_from_git() { names::agree } else { names::are_same };
        let is_known = |name: &str| {
            agree(name, op.path()) || destination.is_some_and(|path| agree(name, path))
        };
        let original = self.old.as_ref().zip(self.new.as_ref());
        let original = original.and_then(|(old, new)| names::one_file(&old.path, &new.path));
        op.path() == UNNAMED_FILE || original.is_some_and(is_known) || self.names().all(is_known)
    }

    /// The operation that it starts, still without lines.
    pub(super) fn operation(&self) -> Result<FileOp<'static>, Kind> {
        let (old, new) = self.paths().ok_or_else(|| Kind::UnclearNames(self.first_line.clone()))?;
        if old.contains('\u{fffd}') || new.contains('\u{fffd}') {
            return Err(self.refusal(Unsupported::Path));
        }
        let created = names::created(new);
        Ok(match (self.adds(), self.deletes()) {
            (true, true) => return Err(Kind::UnclearNames(self.first_line.clone())),
            (true, false) => FileOp::add(created),
            (false, true) => FileOp::delete(old.to_owned()),
            (false, false) => FileOp::Update {
                path: old.to_owned().into(),
                move_to: (old != new).then(|| created.into()),
                hunks: Vec::new(),
                author: crate::Author::Model,
            },
        })
    }

    /// The file's path before and after.
    fn paths(&self) -> Option<(&str, &str)> {
        match &self.rename {
            (Some(from), Some(to)) => return Some((from, to)),
            (None, None) => {}
            _ => return None,
        }
        let [old, new] = [&self.old, &self.new].map(|name| name.as_ref().and_then(Name::named));
        let git = self.git_names.as_ref().map(|(old, new)| (&**old, &**new));
        let Some((old, new)) = old.zip(new).or(git) else {
            let only = names::without_git_prefix(old.or(new)?);
            return Some((only, only));
        };
        let is_dated = self.old.iter().chain(&self.new).any(|name| name.is_dated);
        let file = match names::one_file(old, new) {
            Some(file) => file,
            // git has `rename` lines for a move, so there these names differ by unknown prefixes.
            None if git.is_some() => {
                let (from, to) = names::without_sides(old, new);
                let has_sides = (from, to) != (old, new);
                let may_be_prefixed = self.has_index
                    && !has_sides
                    && old.rsplit('/').next() == new.rsplit('/').next();
                return (!may_be_prefixed && !self.adds() && !self.deletes()).then_some((from, to));
            }
            None if is_dated || self.has_command => names::compared_file(old, new),
            None => return None,
        };
        Some((file, file))
    }
}
