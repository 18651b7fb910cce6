//! The applier's named options, and the signal that cancels it.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use v4a_matcher::{Encoding, MatchOptions};

use crate::{Deny, Encodings};

/// The rules for files. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ApplyOptions {
    /// How hunks are placed.
    pub matching: MatchOptions,
    /// On any failure, change nothing. When off, the operations before a failure stay.
    pub all_or_nothing: bool,
    /// Refuse an edit that would damage a file, and keep what a model cannot see: the format and
    /// mode of a file that it rewrites, and the time of one that it leaves as it is.
    pub protect_content: bool,
    /// Read a path as the model meant it, without quotes, backslashes or git's prefixes. Refuse one
    /// whose meaning is unclear.
    pub repair_paths: bool,
    /// Refuse paths under `.git`.
    pub protect_git: bool,
    /// Let Add and Move replace a file that has other content.
    pub overwrite: bool,
    /// Refuse paths that lead outside the root.
    pub confine: bool,
    /// Whether the root is a real directory. If not, every absolute path leads outside it.
    pub absolute_paths: bool,
    /// Paths that are neither read nor written.
    pub deny: Deny,
    /// The encoding of some files, by their paths. The others have that of `matching`.
    pub encodings: Encodings,
    /// Whether files have modes. If not, a patch that adds an executable file is refused.
    pub has_modes: bool,
    /// What a power failure may undo.
    pub durability: Durability,
    /// How long to wait for other runs.
    pub lock_timeout: Duration,
    /// The largest file that is read to be updated or overwritten, in bytes.
    pub max_file_bytes: u64,
    /// How many bytes of deleted and plainly moved files one patch reads only to record them in
    /// its delta. Past that they are still deleted or moved, and the delta is inexact.
    pub max_recorded_bytes: u64,
    /// The most names in one path.
    pub max_path_depth: usize,
    /// The most directories that the paths of one patch pass through. One with a long path counts
    /// once for each 256 bytes.
    pub max_directories: usize,
}

/// How much is flushed to the device, so that it survives a power failure.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub enum Durability {
    /// Nothing. A file that was written in the last seconds may come back empty, so this is for
    /// scratch trees.
    Scratch,
    /// New content, before it takes the place of old content. Each file comes back old or new.
    #[default]
    Content,
    /// The whole commit, before it reports success.
    Commit,
}

impl ApplyOptions {
    /// What Codex does: operations run one by one, anywhere.
    pub fn sequential() -> Self {
        Self::all(false, MatchOptions::first_match())
    }

    /// All or nothing, inside the root, overwriting nothing.
    pub fn guarded() -> Self {
        Self::all(true, MatchOptions::unique())
    }

    /// The encoding that is named for the file at this absolute path, if any is.
    pub fn encoding_of(&self, path: &Path, root: &Path) -> Option<Encoding> {
        self.encodings.of(path, root).or(self.matching.encoding)
    }

    fn all(guards: bool, matching: MatchOptions) -> Self {
        Self {
            matching,
            all_or_nothing: guards,
            protect_content: guards,
            repair_paths: guards,
            protect_git: guards,
            overwrite: !guards,
            confine: guards,
            absolute_paths: true,
            deny: Deny::default(),
            encodings: Encodings::default(),
            has_modes: cfg!(unix),
            durability: Durability::default(),
            lock_timeout: Duration::from_secs(10),
            max_file_bytes: 1 << 30,
            max_recorded_bytes: 256 << 20,
            max_path_depth: 2048,
            max_directories: 200_000,
        }
    }
}

/// A signal that any thread can raise to stop a run. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    /// Signals that raise this one too.
    sources: Option<Arc<[Self; 2]>>,
}

impl Cancel {
    /// A signal that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Raises the signal, for good.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether the signal is raised.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.sources.as_ref().is_some_and(|sources| sources.iter().any(Self::is_cancelled))
    }

    /// A signal that is raised once any of those that are given is.
    pub fn any(signals: [Option<&Self>; 2]) -> Self {
        match signals {
            [Some(one), Some(other)] => one.or(other),
            [one, other] => one.or(other).cloned().unwrap_or_default(),
        }
    }

    /// A new signal that is raised once either of the two is.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self { flag: Arc::default(), sources: Some(Arc::new([self.clone(), other.clone()])) }
    }
}

/// A signal that is raised by setting the flag, as a signal handler can.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self { flag, sources: None }
    }
}
