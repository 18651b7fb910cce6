//! Takes the place of `platform.rs` in a build without the disk.

use std::io::{self, ErrorKind};

/// Worded as on Linux, because Codex's messages quote it.
pub(crate) fn not_a_directory() -> io::Error {
    io::Error::new(ErrorKind::NotADirectory, "Not a directory (os error 20)")
}

pub(crate) fn link_loop() -> io::Error {
    io::Error::other("Too many levels of symbolic links (os error 40)")
}

pub(crate) fn most_open_files() -> Option<usize> {
    None
}
