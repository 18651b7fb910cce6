//! What one operation does, for people ([`Change`]) and for the file system ([`Effect`]).

use std::ops::Range;
use std::path::{Path, PathBuf};

use v4a_matcher::{Note, Placement, Tier};

use crate::{Attempt, Content, RootPath, Stat, paths};

/// One operation, planned or committed.
#[derive(Clone, Debug)]
pub struct Change {
    /// Which operation it is.
    pub kind: ChangeKind,
    /// The path as written, unless a note says that it was read as this one.
    pub path: String,
    /// The destination of a move, likewise.
    pub move_to: Option<String>,
    /// The content before a Delete or an Update, unless it is a link or was too large to record.
    pub old: Option<Content>,
    /// The content after an Add or an Update, with the same exceptions.
    pub new: Option<Content>,
    /// The content that an Add or a move replaced.
    pub overwritten: Option<Content>,
    /// Where each hunk went.
    pub hunks: Vec<Placement>,
    /// Whether it leaves everything as it is.
    pub unchanged: bool,
    /// Each repair that was made to the operation as a whole, or to one of its replacements.
    pub notes: Vec<FileNote>,
    /// How the operation says what it changes.
    pub form: EditForm,
    /// A hash of the hunks or replacements, by which a session knows them when they come again.
    pub fingerprint: Option<u64>,
    /// The index of the operation in its patch.
    pub(crate) op: Option<usize>,
    pub(crate) effects: Vec<Effect>,
    /// The writes that are left out, since they change nothing.
    pub(crate) idle_effects: Vec<Effect>,
}

/// How an operation says what it changes.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum EditForm {
    /// It quotes the lines that it changes, or creates, deletes or moves a file and nothing else.
    Patch,
    /// It is an Add or a move that takes a file's place, and quotes nothing of that file.
    PatchOverFile,
    /// It replaces strings. These lines of the result, counted from 1, have the new text.
    Replacements(Vec<Range<usize>>),
    /// It inserts these lines of the result, counted from 1, and quotes nothing.
    Insertion(Range<usize>),
    /// It gives a file's whole text, and quotes nothing.
    Write,
}

impl EditForm {
    /// Whether a patch's text can say this.
    pub fn is_patch(&self) -> bool {
        matches!(self, Self::Patch | Self::PatchOverFile)
    }

    /// Whether nothing in the operation shows that its author has seen the file.
    pub fn quotes_nothing(&self) -> bool {
        matches!(self, Self::PatchOverFile | Self::Insertion(_) | Self::Write)
    }
}

/// A repair that was made to an operation as a whole.
#[derive(Clone, Debug, Eq, PartialEq)]
pub enum FileNote {
    /// A path was read as another.
    Path {
        /// The path in the patch.
        written: String,
        /// The path that was used.
        meant: String,
    },
    /// An Add filled a file that was there, but empty.
    FilledEmpty,
    /// The new text was given the encoding, BOM or line endings of the file that it replaces.
    FormatKept,
    /// The old text of a replacement was found only by this repair.
    Replacement(Note),
}

/// The three operations. A move is an update.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum ChangeKind {
    /// A file is created or overwritten.
    Add,
    /// A file is changed, moved or both.
    Update,
    /// A file is deleted.
    Delete,
}

impl Change {
    pub(crate) fn new(kind: ChangeKind, path: &str) -> Self {
        Self {
            kind,
            path: path.to_owned(),
            move_to: None,
            old: None,
            new: None,
            overwritten: None,
            hunks: Vec::new(),
            unchanged: false,
            notes: Vec::new(),
            form: EditForm::Patch,
            fingerprint: None,
            idle_effects: Vec::new(),
            op: None,
            effects: Vec::new(),
        }
    }

    /// Describes an effect that is not a whole operation of a patch.
    pub(crate) fn of_effect(effect: Effect, root: &Path) -> Self {
        let is_file = |node: &Option<Node>| matches!(node, Some(Node::File(_) | Node::Link(_)));
        let kind = match (is_file(&effect.before), is_file(&effect.after)) {
            (false, _) => ChangeKind::Add,
            (true, true) => ChangeKind::Update,
            (true, false) => ChangeKind::Delete,
        };
        Self {
            old: effect.before.as_ref().and_then(Node::content).cloned(),
            new: effect.after.as_ref().and_then(Node::content).cloned(),
            path: RootPath::shown(&effect.path, root),
            effects: vec![effect],
            ..Self::new(kind, "")
        }
    }

    /// Describes such effects, in order. Those on directories join a neighbouring change.
    pub(crate) fn of_effects(effects: impl Iterator<Item = Effect>, root: &Path) -> Vec<Self> {
        let (on_directories, on_files): (Vec<_>, Vec<_>) =
            effects.partition(Effect::is_on_directory);
        let mut changes: Vec<_> =
            on_files.into_iter().map(|effect| Self::of_effect(effect, root)).collect();
        if let Some(last) = changes.last_mut() {
            last.effects.extend(on_directories);
        }
        changes
    }

    /// The index of its operation in the patch. `None` for a change that undoes another.
    pub fn op(&self) -> Option<usize> {
        self.op
    }

    /// Whether the text that it quotes was found only by a repair.
    pub fn was_repaired(&self) -> bool {
        self.hunks.iter().any(|hunk| hunk.tier != Tier::Exact || !hunk.notes.is_empty())
            || self.notes.iter().any(|note| matches!(note, FileNote::Replacement(_)))
    }

    /// The absolute path of the file that it leaves, with links resolved, unless it leaves none.
    pub fn file(&self) -> Option<&Path> {
        let mut effects =
            self.effects.iter().chain(&self.idle_effects).filter(|it| !paths::is_aside(&it.path));
        effects
            .find(|effect| matches!(effect.after, Some(Node::File(_))))
            .map(|effect| &*effect.path)
    }

    /// The absolute path of the file whose content it edits or moves, with links resolved.
    pub fn source(&self) -> Option<&Path> {
        self.effects.iter().chain(&self.idle_effects).find_map(|effect| effect.source.as_deref())
    }

    /// The absolute paths that it creates, changes or removes, with links resolved. Both ends of a
    /// move are among them, and so are new directories.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.effects
            .iter()
            .map(|effect| effect.path.as_path())
            .filter(|path| !paths::is_aside(path))
    }
}

/// What is at a path.
#[derive(Clone, Debug)]
pub(crate) enum Node {
    File(File),
    Link(PathBuf),
    Directory,
    Special,
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    /// `None` until it is read, which a Delete or a plain move may never do.
    pub(crate) content: Option<Content>,
    /// `None` for a new file, whose mode the system chooses.
    pub(crate) mode: Option<u32>,
    /// The identity and number of names of the file on disk that this one is, or is an edit of.
    pub(crate) inode: Option<((u64, u64), u64)>,
    /// Where its very bytes were found, if the patch has not changed them.
    pub(crate) stored: Option<(PathBuf, Stat)>,
}

impl File {
    pub(crate) fn new(content: Content, mode: Option<u32>) -> Self {
        Self { content: Some(content), mode, inode: None, stored: None }
    }

    pub(crate) fn is_executable(&self) -> bool {
        self.mode.is_some_and(|mode| mode & 0o100 != 0)
    }

    pub(crate) fn is_read_only(&self) -> bool {
        self.mode.is_some_and(|mode| mode & 0o222 == 0)
    }
}

impl Node {
    pub(crate) fn content(&self) -> Option<&Content> {
        match self {
            Self::File(file) => file.content.as_ref(),
            _ => None,
        }
    }

    /// Whether both hold the same, as far as that is known. Modes are not compared.
    pub(crate) fn same(a: Option<&Self>, b: Option<&Self>) -> bool {
        match (a, b) {
            (None, None) | (Some(Self::Directory), Some(Self::Directory)) => true,
            (Some(Self::Link(a)), Some(Self::Link(b))) => a == b,
            (Some(Self::File(a)), Some(Self::File(b))) => match (&a.content, &b.content) {
                (Some(a), Some(b)) => a == b,
                _ => matches!((&a.stored, &b.stored), (Some((_, a)), Some((_, b))) if a.is_like(b)),
            },
            _ => false,
        }
    }
}

/// What happens at one resolved path.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    pub(crate) path: PathBuf,
    pub(crate) before: Option<Node>,
    pub(crate) after: Option<Node>,
    /// The path of the file that `after` continues: this one in an update, the source in a move.
    pub(crate) source: Option<PathBuf>,
    /// What to call it if it fails.
    pub(crate) attempt: Attempt,
}

impl Effect {
    pub(crate) fn is_on_directory(&self) -> bool {
        [&self.before, &self.after].iter().all(|node| matches!(node, None | Some(Node::Directory)))
    }

    pub(crate) fn is_update(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.as_os_str() == self.path.as_os_str())
    }
}
