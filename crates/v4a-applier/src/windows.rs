//! Windows' rules for paths, as functions of text that are tested on every system.
//!
//! Windows opens one file under many spellings, and something other than a file under some. Each
//! path gets one spelling here, or is refused, before the file system sees it.

#[cfg(any(test, all(windows, feature = "disk")))]
pub(crate) mod in_use;

use std::path::{Path, PathBuf};

const SEPARATORS: [char; 2] = ['\\', '/'];
const DEVICES: [&str; 6] = ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"];
const NUMBERED_DEVICES: [&str; 2] = ["COM", "LPT"];
/// In UTF-16 units.
const LONGEST_NAME: usize = 255;

/// Why Windows would not take a path for the file that it seems to name.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub enum WindowsPathError {
    /// A name ends in a dot or a space, so `README.` would replace `README`.
    #[error("Windows drops a dot or a space at the end of a name; write the name without it")]
    TrailingDotOrSpace,
    /// It names a device, as `NUL`, `con.txt` and `\\.\pipe\x` do.
    #[error("Windows takes this name for a device, as it does CON, NUL and COM1; choose another")]
    Device,
    /// A name has a colon, which starts an alternate data stream.
    #[error(
        "on Windows a colon in a name selects a hidden stream of another file; choose another name"
    )]
    Stream,
    /// A name has this character, which Windows forbids.
    #[error("Windows allows no {0:?} in a name")]
    Character(char),
    /// A name is longer than Windows' file systems hold.
    #[error("a name in it is too long; Windows allows {LONGEST_NAME} characters")]
    LongName,
    /// It starts from somewhere unknown, as `D:file` and `\\server` do.
    #[error(r"it does not say where it starts; write it as C:\dir\file or \\server\share\file")]
    Incomplete,
}

/// The text as NTFS compares it: each character in upper case, if that is one character.
pub(crate) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    let upper = |c: char| Some(c.to_uppercase()).filter(|upper| upper.len() == 1)?.next();
    text.chars().map(|c| upper(c).unwrap_or(c)).collect()
}

/// An absolute path.
#[derive(Debug)]
struct Absolute<'a> {
    /// `C:` or `\\server\share`.
    volume: String,
    names: Vec<&'a str>,
}

/// The absolute path that `written` names from `directory`. If it is under `root`, it starts with
/// `root` as that is spelt.
pub(crate) fn locate(
    written: &str,
    directory: &str,
    root: &str,
) -> Result<String, WindowsPathError> {
    let nowhere = || Absolute { volume: String::new(), names: Vec::new() };
    let path = nowhere().join(directory)?.join(written)?;
    let (mut located, names) = match path.below(&nowhere().join(root)?) {
        Some(names) => (root.to_owned(), names),
        None => (format!("{}\\", path.volume), &path.names[..]),
    };
    for name in names {
        check_name(name)?;
        if !located.ends_with(SEPARATORS) {
            located.push('\\');
        }
        located.push_str(name);
    }
    Ok(located)
}

/// Whether the path lies on a network share other than that of `root`. Merely looking at such a
/// path sends the user's credentials to its server.
pub(crate) fn is_on_other_share(path: &str, root: &str) -> bool {
    let volume = |path| split_volume(path).ok()?.0.map(|volume| fold(&volume));
    volume(path).is_some_and(|share| share.starts_with('\\') && Some(share) != volume(root))
}

/// The same path from `root`, if it starts with another name of that: a short one such as
/// `RUNNER~1`, or a mapped drive. Only the disk can tell.
pub(crate) fn by_way_of_root(path: &Path, root: &Path) -> Option<PathBuf> {
    let real_root = root.canonicalize().ok()?;
    let is_root = |above: &&Path| above.canonicalize().is_ok_and(|real| real == real_root);
    let alias = path.ancestors().skip(1).find(is_root)?;
    Some(root.join(path.strip_prefix(alias).ok()?))
}

/// `C:\x` for `\\?\C:\x`, and `\\server\share\x` for `\\?\UNC\server\share\x`.
#[cfg(any(test, all(windows, feature = "disk")))]
pub(crate) fn without_verbatim_prefix(path: &str) -> Option<String> {
    let (volume, rest) = split_volume(path).ok().filter(|_| path.starts_with(r"\\?\"))?;
    // Only the prefix keeps such names as `dir.` whole.
    let mut names = rest.split('\\').filter(|name| !name.is_empty());
    names.all(|name| check_name(name).is_ok()).then_some(volume? + rest)
}

impl<'a> Absolute<'a> {
    fn join(mut self, path: &'a str) -> Result<Self, WindowsPathError> {
        let (volume, rest) = split_volume(path)?;
        let starts_at_top = rest.starts_with(SEPARATORS);
        match volume {
            Some(volume) if starts_at_top || volume.starts_with('\\') => {
                self = Self { volume, names: Vec::new() };
            }
            // `D:file` starts from a directory that only the shell knows.
            Some(drive) if fold(&drive) != fold(&self.volume) => {
                return Err(WindowsPathError::Incomplete);
            }
            None if starts_at_top => self.names.clear(),
            Some(_) | None => {}
        }
        for name in rest.split(SEPARATORS) {
            match name {
                "" | "." => {}
                ".." => drop(self.names.pop()),
                name => self.names.push(name),
            }
        }
        Ok(self)
    }

    fn below(&self, directory: &Absolute<'_>) -> Option<&[&'a str]> {
        let (start, rest) = self.names.split_at_checked(directory.names.len())?;
        let is_below = fold(&self.volume) == fold(&directory.volume)
            && start.iter().zip(&directory.names).all(|(a, b)| fold(a) == fold(b));
        is_below.then_some(rest)
    }
}

/// The drive or share that a path starts with, if any, and the rest.
fn split_volume(path: &str) -> Result<(Option<String>, &str), WindowsPathError> {
    let Some(remote) = path.strip_prefix(SEPARATORS).and_then(|rest| rest.strip_prefix(SEPARATORS))
    else {
        return Ok(split_drive(path));
    };
    let (first, rest) = split_name(remote);
    if first != "?" && first != "." {
        return split_share(remote);
    }
    let device = rest.get(1..).unwrap_or_default();
    match (split_drive(device), split_name(device)) {
        ((Some(drive), rest), _) if rest.starts_with(SEPARATORS) => Ok((Some(drive), rest)),
        (_, (name, rest)) if name.eq_ignore_ascii_case("UNC") => {
            split_share(rest.get(1..).unwrap_or_default())
        }
        _ => Err(WindowsPathError::Device),
    }
}

fn split_drive(path: &str) -> (Option<String>, &str) {
    match path.as_bytes() {
        [letter, b':', ..] if letter.is_ascii_alphabetic() => {
            (Some(path[..2].to_ascii_uppercase()), &path[2..])
        }
        _ => (None, path),
    }
}

fn split_share(path: &str) -> Result<(Option<String>, &str), WindowsPathError> {
    let (server, rest) = split_name(path);
    let (share, rest) = split_name(rest.get(1..).unwrap_or_default());
    if [server, share].iter().any(|name| matches!(*name, "" | "." | "..")) {
        return Err(WindowsPathError::Incomplete);
    }
    Ok((Some(format!(r"\\{server}\{share}")), rest))
}

/// The first name, and the rest from its separator on.
fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.find(SEPARATORS).unwrap_or(path.len()))
}

fn check_name(name: &str) -> Result<(), WindowsPathError> {
    match name.chars().find(|c| matches!(c, ':' | '<' | '>' | '"' | '|' | '?' | '*')) {
        Some(':') => Err(WindowsPathError::Stream),
        Some(other) => Err(WindowsPathError::Character(other)),
        None if is_device(name) => Err(WindowsPathError::Device),
        None if name.ends_with(['.', ' ']) => Err(WindowsPathError::TrailingDotOrSpace),
        None if name.encode_utf16().count() > LONGEST_NAME => Err(WindowsPathError::LongName),
        None => Ok(()),
    }
}

/// Windows 11 allows `con.txt`, but Windows 10 and git do not.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end_matches(' ');
    let is_among =
        |names: &[&str], name: &str| names.iter().any(|it| it.eq_ignore_ascii_case(name));
    let numbered = stem.strip_suffix(|c| matches!(c, '0'..='9' | '¹' | '²' | '³'));
    is_among(&DEVICES, stem) || numbered.is_some_and(|kind| is_among(&NUMBERED_DEVICES, kind))
}

#[cfg(test)]
mod tests {
    use super::WindowsPathError::{Character, Device, Incomplete, Stream, TrailingDotOrSpace};
    use super::*;

    fn on_drive(written: &str) -> Result<String, WindowsPathError> {
        locate(written, r"C:\Work\Répo\src", r"C:\Work\Répo")
    }

    fn on_share(written: &str) -> Result<String, WindowsPathError> {
        locate(written, r"\\Host\Share\repo", r"\\Host\Share\repo")
    }

    #[test]
    fn every_spelling_of_a_path_inside_starts_with_the_root() {
        for written in [
            r"d\f",
            "d/f",
            r".\d//\f/",
            r"..\src\x\..\d\f",
            r"c:d\f",
            r"\Work\Répo\src\d\f",
            "/work/RÉPO/src/d/f",
            "c:/work/répo/src/d/f",
            r"C:\..\Work\Répo\src\d\f",
            r"\\?\C:\Work\Répo\src\d\f",
            r"\\.\c:\Work\Répo\src\d\f",
            "//?/C:/Work/Répo/src/d/f",
        ] {
            assert_eq!(on_drive(written).as_deref(), Ok(r"C:\Work\Répo\src\d\f"), "{written}");
        }
        for written in
            ["f", r"\repo\f", "//host/share/REPO/f", r"\\?\unc\HOST\share\repo\f", r"..\..\repo\f"]
        {
            assert_eq!(on_share(written).as_deref(), Ok(r"\\Host\Share\repo\f"), "{written}");
        }
        assert_eq!(locate("f", r"C:\", r"C:\").as_deref(), Ok(r"C:\f"));
    }

    #[test]
    fn a_path_outside_does_not() {
        for (written, located) in [
            (r"..\..\f", r"C:\Work\f"),
            (r"C:\Work\Répo2\f", r"C:\Work\Répo2\f"),
            (r"\f", r"C:\f"),
            (r"d:/Work/Répo/f", r"D:\Work\Répo\f"),
            (r"\\?\C:\Work\Répo\..\f", r"C:\Work\f"),
            (r"\\host\share\..\..\f", r"\\host\share\f"),
            (r"\\?\UNC\host\C$\Work\Répo\f", r"\\host\C$\Work\Répo\f"),
        ] {
            assert_eq!(on_drive(written).as_deref(), Ok(located));
        }
        assert!(is_on_other_share(r"\\host\share\f", r"C:\Work"));
        assert!(is_on_other_share(r"\\host\other\f", r"\\host\share\repo"));
        assert!(!is_on_other_share(r"\\HOST\share\f", r"\\host\share\repo"));
        assert!(!is_on_other_share(r"D:\f", r"C:\Work"));
    }

    #[test]
    fn what_windows_would_take_for_something_else_is_refused() {
        let refused: [(&[&str], _); 6] = [
            (&["README.", r"dir \f", "dir./f", "...", r".. \f", r"\\?\C:\f."], TrailingDotOrSpace),
            (
                &["NUL", "con.txt", "d/Aux .tar.gz", "COM1", "lpt²", "conout$", "prn/f", "nul."],
                Device,
            ),
            (&[r"\\.\pipe\x", r"\\.\C:", r"\\?\GLOBALROOT\Device\x", r"\\?"], Device),
            (&["file:stream", "file::$DATA", r"dir:$I30:$INDEX_ALLOCATION\f", "d/c:f"], Stream),
            (&["a?b", r"\??\C:\f"], Character('?')),
            (&["D:f", r"\\host", r"\\host\", r"\\host\..\f", r"\\?\UNC", "///f"], Incomplete),
        ];
        for (paths, error) in refused {
            paths.iter().for_each(|path| assert_eq!(on_drive(path), Err(error), "{path}"));
        }
    }

    #[test]
    fn a_name_is_measured_in_utf16() {
        assert!(on_drive(&"é".repeat(255)).is_ok());
        assert_eq!(on_drive(&"😀".repeat(128)), Err(WindowsPathError::LongName));
    }

    #[test]
    fn look_alikes_are_allowed() {
        for name in
            ["console", "COM10", "com", "a.con", ".nul", " a", "a. b", "a..b", "$x~1", "NUL/../f"]
        {
            assert!(on_drive(name).is_ok(), "{name}");
        }
        // The root is what it is.
        assert_eq!(locate("f", r"\\?\C:\aux", r"\\?\C:\aux").as_deref(), Ok(r"\\?\C:\aux\f"));
    }

    #[test]
    fn the_verbatim_prefix_goes_unless_it_is_needed() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\a").as_deref(), Some(r"C:\a"));
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\h\s\a").as_deref(), Some(r"\\h\s\a"));
        for path in [r"C:\a", r"\\?\C:\a.", r"\\?\Volume{1}\a"] {
            assert_eq!(without_verbatim_prefix(path), None);
        }
    }
}
