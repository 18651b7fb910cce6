//! Edits that are not written as a patch: replacing a string, inserting lines, and writing a file.

use v4a_parser::{FileOp, Occurrences, Order, Patch, Replacement};

use crate::words::Subject;
use crate::{Error, ErrorKind, Options};

/// An edit that replaces the one place where `old` occurs, or with [`Occurrences::All`] each one.
///
/// It is a patch for `plan_parsed` and `apply_parsed`. Collect several to make them one commit.
///
/// ```
/// use v4a::{Occurrences, Session, replace, write};
///
/// let dir = tempfile::tempdir()?;
/// let edits = [write("f.ini", "port = 80\n"), replace("f.ini", "80", "81", Occurrences::ONE)];
/// Session::open(&dir)?.apply_parsed(&edits.into_iter().collect())?;
/// assert_eq!(std::fs::read_to_string(dir.path().join("f.ini"))?, "port = 81\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn replace<'a>(
    path: &'a str,
    old: &'a str,
    new: &'a str,
    occurrences: Occurrences,
) -> Patch<'a> {
    let replacements = vec![Replacement { old: old.into(), new: new.into(), occurrences }];
    Patch::new(vec![FileOp::Replace { path: path.into(), replacements, order: Order::InSequence }])
}

/// An edit that creates a file, or replaces all its text and keeps its format. See [`replace`].
pub fn write<'a>(path: &'a str, content: &'a str) -> Patch<'a> {
    Patch::new(vec![FileOp::Write {
        path: path.into(),
        content: content.into(),
        may_replace: true,
    }])
}

/// As [`write()`], but it is refused if the file exists.
pub fn create<'a>(path: &'a str, content: &'a str) -> Patch<'a> {
    Patch::new(vec![FileOp::Write {
        path: path.into(),
        content: content.into(),
        may_replace: false,
    }])
}

/// An edit that inserts whole lines below the line with this number, or for 0 at the top.
pub fn insert<'a>(path: &'a str, after: usize, text: &'a str) -> Patch<'a> {
    Patch::new(vec![FileOp::Insert { path: path.into(), after, text: text.into() }])
}

/// Replaces a string in a text, as [`replace`] does in a file.
///
/// ```
/// assert_eq!(v4a::apply_replace("a\r\nb\r\n", "a\nb", "c\nd", v4a::Occurrences::ONE)?, "c\r\nd\r\n");
/// # Ok::<(), v4a::Error>(())
/// ```
pub fn apply_replace(
    text: &str,
    old: &str,
    new: &str,
    occurrences: Occurrences,
) -> Result<String, Error> {
    let replacement = Replacement { old: old.into(), new: new.into(), occurrences };
    v4a_applier::replace_in_text(text, replacement)
        .map_err(|cause| Error::new(ErrorKind::Text(cause), &Options::safe()).of(Subject::Edit))
}
