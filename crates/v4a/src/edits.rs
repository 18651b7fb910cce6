//! Edits that are not written as a patch: replacing a string, and writing a whole file.

use v4a_parser::{FileOp, Occurrences, Patch};

use crate::{Error, ErrorKind, Options};

/// An edit that replaces the one place where `old` stands, or with [`Occurrences::All`] each one.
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
    Patch::new(vec![FileOp::Replace {
        path: path.into(),
        old: old.into(),
        new: new.into(),
        occurrences,
    }])
}

/// An edit that creates a file, or replaces all its text and keeps its format. See [`replace`].
pub fn write<'a>(path: &'a str, content: &'a str) -> Patch<'a> {
    Patch::new(vec![FileOp::Write { path: path.into(), content: content.into() }])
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
    let options = Options::safe();
    let (file, limit) = (text.as_bytes().to_vec().into(), options.apply.max_file_bytes);
    match v4a_applier::replace(&file, (old, new), occurrences, &options.apply.matching, limit) {
        Ok(replaced) => Ok(String::from_utf8_lossy(&replaced.content.bytes()).into()),
        Err(error) => Err(Error::new(ErrorKind::Replace(error), &options).of_edit()),
    }
}
