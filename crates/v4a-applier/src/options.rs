//! The applier's named options, and the signal that cancels it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use v4a_matcher::MatchOptions;

use crate::Deny;

/// The rules for files. Start from a preset and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct ApplyOptions {
    /// How hunks are placed.
    pub matching: MatchOptions,
    /// On any failure, change nothing. When off, the operations before a failure stay.
    pub all_or_nothing: bool,
    /// Let Add and Move replace a file that has other content.
    pub overwrite: bool,
    /// Give a file that is deleted and added again its former mode, and its owner if permitted.
    pub keep_replaced_mode: bool,
    /// Give a file that is written anew its former encoding, BOM and line endings.
    pub keep_replaced_format: bool,
    /// Refuse paths that lead outside the root.
    pub confine: bool,
    /// Whether the root stands for a real directory. If not, every absolute path leads outside it.
    pub absolute_paths: bool,
    /// Paths that are neither read nor written.
    pub deny: Deny,
    /// Refuse paths under `.git`.
    pub protect_git: bool,
    /// Let Add fill a file that exists and is empty.
    pub fill_empty: bool,
    /// Read a path without the quotes, backticks or stars around it, unless a file has that name.
    pub unquote_paths: bool,
    /// Read backslashes in a path as slashes, unless a file has that name.
    pub backslash_paths: bool,
    /// Drop git's `a/` or `b/` from a path if only the rest exists.
    pub git_prefixes: bool,
    /// Refuse a path from `~`, a variable, a URL or another system's drive, unless that name exists.
    pub refuse_foreign_paths: bool,
    /// Refuse a new file whose path ends in a slash.
    pub refuse_directory_paths: bool,
    /// Find a file whose name differs only in Unicode normalisation.
    pub unicode_paths: bool,
    /// Whether files have modes. If not, a patch that adds an executable file is refused.
    pub has_modes: bool,
    /// Do not rewrite a file whose bytes would stay the same.
    pub skip_unchanged: bool,
    /// Flush to the device, so that a commit survives a power failure.
    pub sync: bool,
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

impl ApplyOptions {
    /// What Codex does: operations run one by one, anywhere.
    pub fn sequential() -> Self {
        Self::all(false, MatchOptions::first_match())
    }

    /// All or nothing, inside the root, overwriting nothing.
    pub fn guarded() -> Self {
        Self::all(true, MatchOptions::unique())
    }

    fn all(guards: bool, matching: MatchOptions) -> Self {
        Self {
            matching,
            all_or_nothing: guards,
            overwrite: !guards,
            keep_replaced_mode: guards,
            keep_replaced_format: guards,
            confine: guards,
            absolute_paths: true,
            deny: Deny::default(),
            protect_git: guards,
            fill_empty: guards,
            unquote_paths: guards,
            backslash_paths: guards,
            git_prefixes: guards,
            refuse_foreign_paths: guards,
            refuse_directory_paths: guards,
            unicode_paths: guards,
            has_modes: cfg!(unix),
            skip_unchanged: guards,
            sync: false,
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
