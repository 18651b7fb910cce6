//! The report on a commit that had been killed.

use std::path::PathBuf;

/// What was done about a commit that had been killed.
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Recovery {
    /// Whether it was part done and has been undone, but for the files listed here. Otherwise it
    /// had changed either nothing or everything, and only its side files were removed.
    pub undone: bool,
    /// Files that were changed since the kill and so left as they are, each with the path at which
    /// its content from before the commit is kept, if it had any.
    pub left_alone: Vec<(PathBuf, Option<PathBuf>)>,
    /// Files that could not be put back, because the side files with their old content are gone.
    pub unrestored: Vec<PathBuf>,
    /// If there are such files: copies of what the commit had written to the others. It may have
    /// moved the lost content there.
    pub new_copies: Vec<PathBuf>,
    /// Side files that no journal in the tree accounts for. They are left, since each may be the
    /// only copy of a file. Only a sweep looks for them.
    pub strays: Vec<PathBuf>,
}

impl Recovery {
    /// Whether nothing is known to be lost, and no side file is left for someone to check.
    pub fn is_complete(&self) -> bool {
        self.unrestored.is_empty() && self.strays.is_empty()
    }

    pub(crate) fn join(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        earlier.into_iter().chain(later).reduce(|mut all, more| {
            all.undone |= more.undone;
            all.left_alone.extend(more.left_alone);
            all.unrestored.extend(more.unrestored);
            all.new_copies.extend(more.new_copies);
            all.strays.extend(more.strays);
            all
        })
    }
}
