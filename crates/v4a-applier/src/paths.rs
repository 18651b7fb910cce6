//! Paths as text: joining them, and the names that no patch may write.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

use crate::{ApplyOptions, Cause};

/// Lists the steps of a commit that is under way.
pub(crate) const JOURNAL: &str = ".v4a-journal";
/// Exists while a commit's steps must be undone if it is killed.
pub(crate) const UNDO_MARK: &str = ".v4a-journal-undo";
/// The name, or its start, of every staged or set-aside file.
pub(crate) const SWAP: &str = ".v4a-swap";

/// Joins as Codex does: `..` undoes the name before it, even if that is a link or missing.
pub(crate) fn join(directory: &Path, path: &Path) -> PathBuf {
    let mut joined =
        PathBuf::with_capacity(directory.as_os_str().len() + path.as_os_str().len() + 1);
    joined.push(directory);
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(joined.pop()),
            other => joined.push(other),
        }
    }
    joined
}

/// The plain absolute form of a root that is not on this disk.
pub fn absolute_root(root: &Path) -> PathBuf {
    join(Path::new(std::path::MAIN_SEPARATOR_STR), root)
}

pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

pub(crate) fn is_well_formed(written: &str) -> bool {
    !written.is_empty() && !written.chars().any(char::is_control)
}

/// Also the spellings under which NTFS or HFS+ opens that directory, as git itself knows them.
pub(crate) fn is_git(name: &OsStr) -> bool {
    is_alias(name, |name| name == ".git" || name == "git~1")
}

/// Whether a directory of this name holds other people's packages, or a tool's caches.
pub(crate) fn is_vendored(name: &OsStr) -> bool {
    ["node_modules", "site-packages", "__pycache__"].iter().any(|known| name == *known)
}

/// git refuses a link of this name, since it would read its settings from anywhere.
pub(crate) fn is_git_modules(name: &OsStr) -> bool {
    is_alias(name, |name| {
        name == ".gitmodules" || name.starts_with("gitmod~") || name.starts_with("gi7eba~")
    })
}

/// Whether some file system reads the name, or a part of it between backslashes, as a known one.
fn is_alias(name: &OsStr, is_known: fn(&str) -> bool) -> bool {
    if !name.as_encoded_bytes().iter().any(|byte| byte.eq_ignore_ascii_case(&b'g')) {
        return false;
    }
    let is_ignored = |c: &char| matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    let name: String = name.to_string_lossy().chars().filter(|c| !is_ignored(c)).collect();
    name.to_ascii_lowercase().split('\\').any(|part| {
        let without_stream = part.split(':').next().unwrap_or(part);
        is_known(without_stream.trim_end_matches(['.', ' ']))
    })
}

pub(crate) fn is_reserved(name: &OsStr) -> bool {
    [JOURNAL, SWAP].iter().any(|reserved| {
        let head = name.as_encoded_bytes().get(..reserved.len());
        head.is_some_and(|head| head.eq_ignore_ascii_case(reserved.as_bytes()))
    })
}

/// Whether only a plan knows this path.
pub(crate) fn is_aside(path: &Path) -> bool {
    path.file_name().is_some_and(is_reserved)
}

/// Whether `..` leads above the top of the file system, where [`join`] ignores it.
pub(crate) fn climbs_out(directory: &Path, path: &Path) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::ParentDir => depth.checked_sub(1),
        Component::CurDir => Some(depth),
        Component::Prefix(_) | Component::RootDir => Some(0),
    };
    path.components().any(|it| it == Component::ParentDir)
        && directory.components().chain(path.components()).try_fold(0, step).is_none()
}

/// Refuses a path for its names. This gives the reason; [`crate::Disk`] enforces the root.
pub(crate) fn check_names(path: &Path, root: &Path, options: &ApplyOptions) -> Result<(), Cause> {
    if options.deny.has(path, root, false, || false) {
        return Err(Cause::Denied);
    }
    for name in path.strip_prefix(root).unwrap_or(path) {
        if is_reserved(name) {
            return Err(Cause::Reserved);
        }
        if options.protect_git && is_git(name) {
            return Err(Cause::GitDirectory);
        }
    }
    Ok(())
}

pub(crate) fn check_inside(
    resolved: &Path,
    root: &Path,
    options: &ApplyOptions,
) -> Result<(), Cause> {
    if options.confine && !resolved.starts_with(root) {
        return Err(Cause::OutsideRoot(root.to_owned()));
    }
    check_names(resolved, root, options)
}
