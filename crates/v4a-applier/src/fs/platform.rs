//! Everything that differs between operating systems.

#[cfg_attr(unix, path = "platform/unix.rs")]
#[cfg_attr(windows, path = "platform/windows.rs")]
mod system;

use std::io;
use std::path::Path;
use std::sync::Arc;

use cap_std::fs::{Dir, Metadata};

pub(crate) use self::system::*;

/// A name in an open directory.
pub(super) struct Place<'p> {
    directory: Arc<Dir>,
    name: &'p Path,
    #[cfg_attr(unix, expect(dead_code, reason = "Unix does everything by the handle"))]
    path: &'p Path,
}

impl<'p> Place<'p> {
    pub(super) fn new(directory: Arc<Dir>, name: &'p Path, path: &'p Path) -> Self {
        Self { directory, name, path }
    }

    /// Of a link itself, not of its target.
    pub(super) fn metadata(&self) -> io::Result<Metadata> {
        self.directory.symlink_metadata(self.name)
    }
}
