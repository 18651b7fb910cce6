//! The names in a unified diff's headers, and which file they mean.

/// What tools and models put before a path to tell the two sides apart, besides one character.
const SIDES: [&str; 7] = ["old", "new", "orig", "original", "modified", "before", "after"];
const BACKUP_SUFFIXES: [&str; 6] = [".orig", ".old", ".new", ".bak", ".tmp", "~"];

/// What follows `--- ` or `+++ `.
#[derive(Clone, Debug)]
pub(super) struct Name {
    pub(super) path: String,
    /// Whether the file does not exist on this side.
    pub(super) is_absent: bool,
    /// A timestamp shows that a program wrote the line.
    pub(super) is_dated: bool,
}

impl Name {
    pub(super) fn parse(text: &str) -> Self {
        let text = text.trim();
        let (path, stamp) = unquote(text).unwrap_or_else(|| {
            let mut spaces = text.match_indices(' ').map(|(at, _)| at);
            let end = text.find('\t').or_else(|| spaces.find(|at| is_date(&text[at + 1..])));
            let (path, stamp) = text.split_at(end.unwrap_or(text.len()));
            (path.trim_end().to_owned(), stamp)
        });
        let stamp = stamp.trim();
        let is_absent = is_null(&path) || stamp == "(nonexistent)" || is_epoch(stamp);
        Self { path, is_absent, is_dated: stamp.contains(':') }
    }

    /// The path, unless it is `/dev/null`.
    pub(super) fn named(&self) -> Option<&str> {
        Some(&*self.path).filter(|path| !is_null(path))
    }
}

fn is_null(path: &str) -> bool {
    matches!(without_git_prefix(path), "/dev/null" | "dev/null")
}

fn is_date(text: &str) -> bool {
    let shape = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.take(16).eq(*b"0000-00-00 00:00")
}

/// `diff -N` dates a missing file at the start of 1970, in local time. A file that really has that
/// date is told by the lines of its hunks, which an Add or a Delete could not have.
fn is_epoch(stamp: &str) -> bool {
    let minutes = || {
        let [day, time, zone] = stamp.split(' ').collect::<Vec<_>>()[..] else { return None };
        let number = |text: &str, at: usize| text.get(at..at + 2)?.parse::<i32>().ok();
        let midnight = [("1970-01-01", 0), ("1969-12-31", -24 * 60)];
        let (_, midnight) = midnight.into_iter().find(|(name, _)| *name == day)?;
        let ahead = number(zone, 1)? * 60 + number(zone, 3)?;
        let ahead = if zone.starts_with('-') { -ahead } else { ahead };
        let is_whole = time.get(6..)?.bytes().all(|byte| matches!(byte, b'0' | b'.'));
        is_whole.then_some(midnight + number(time, 0)? * 60 + number(time, 3)? - ahead)
    };
    minutes() == Some(0)
}

/// Reads a path in C's quotes, and returns the text after it.
pub(super) fn unquote(text: &str) -> Option<(String, &str)> {
    let (mut rest, mut path) = (text.strip_prefix('"')?.as_bytes(), Vec::new());
    loop {
        let (byte, length) = match *rest {
            [] => return None,
            [b'"', ..] => {
                let after = &text[text.len() + 1 - rest.len()..];
                return Some((String::from_utf8_lossy(&path).into(), after));
            }
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                ((a - b'0') << 6 | (b - b'0') << 3 | (c - b'0'), 4)
            }
            [b'\\', byte @ (b'\\' | b'"'), ..] => (byte, 2),
            [b'\\', letter, ..]
                if let Some(at) = b"abtnvfr".iter().position(|it| *it == letter) =>
            {
                (7 + at as u8, 2)
            }
            [byte, ..] => (byte, 1),
        };
        path.push(byte);
        rest = &rest[length..];
    }
}

/// The two paths after `diff --git `. Unquoted, they may hold spaces.
pub(super) fn split_pair(text: &str) -> Option<(String, String)> {
    let whole = |text: &str| unquote(text).map_or_else(|| text.to_owned(), |(path, _)| path);
    if let Some((old, rest)) = unquote(text) {
        return Some((old, whole(rest.trim_start())));
    }
    let at = |at: usize| Some((text.get(..at)?, text.get(at..)?.strip_prefix(' ')?));
    let halves = at(text.len() / 2).filter(|(old, new)| {
        let (old, new) = without_sides(old, new);
        old == new
    });
    let (old, new) =
        halves.or_else(|| [" \"", " b/", " "].iter().find_map(|start| at(text.find(start)?)))?;
    Some((old.to_owned(), whole(new)))
}

pub(super) fn without_git_prefix(path: &str) -> &str {
    path.strip_prefix("a/").or_else(|| path.strip_prefix("b/")).unwrap_or(path)
}

/// The path for a new file. A directory that is really called `a` or `b` must not be taken for a
/// prefix again.
pub(super) fn created(path: &str) -> String {
    let rest = without_git_prefix(path);
    if rest != path && rest.contains('/') { format!("./{path}") } else { path.into() }
}

/// Both paths without the first names that only tell the sides apart, as `a/` and `b/` do.
pub(super) fn without_sides<'p>(old: &'p str, new: &'p str) -> (&'p str, &'p str) {
    let is_side = |name: &str| name.len() == 1 && name != "." || SIDES.contains(&name);
    match (old.split_once('/'), new.split_once('/')) {
        (Some((a, old)), Some((b, new))) if a != b && is_side(a) && is_side(b) => (old, new),
        (Some(("a", rest)), _) if rest == new => (new, new),
        (_, Some(("b", rest))) if rest == old => (old, old),
        _ => (old, new),
    }
}

/// The one file that both paths represent, if their spelling shows it.
pub(super) fn one_file<'p>(old: &'p str, new: &'p str) -> Option<&'p str> {
    let (old, new) = without_sides(old, new);
    let original = |path: &'p str| {
        BACKUP_SUFFIXES.iter().find_map(|suffix| path.strip_suffix(suffix)).unwrap_or(path)
    };
    if old == new { Some(old) } else { Some(original(old)).filter(|old| *old == original(new)) }
}

/// The file to change if `diff` compared these two: the path within two trees, or else the old file.
pub(super) fn compared_file<'p>(old: &'p str, new: &'p str) -> &'p str {
    let (old, new) = without_sides(old, new);
    let shared = old.rsplit('/').zip(new.rsplit('/')).take_while(|(a, b)| a == b);
    let shared: usize = shared.map(|(name, _)| name.len() + 1).sum();
    if (1..=old.len()).contains(&shared) && old.matches('/').count() == new.matches('/').count() {
        &old[old.len() + 1 - shared..]
    } else if old.starts_with('/') {
        new
    } else {
        old
    }
}

/// Whether two paths are one file's, and not just namesakes. Only an absolute one may be longer.
pub(super) fn are_same(name: &str, path: &str) -> bool {
    let depth = |path: &str| {
        let path = path.trim_matches(['`', '"', '\'', '*', ' ']);
        let path = without_git_prefix(path.trim_start_matches("./"));
        (!path.starts_with('/') && !path.contains(':')).then(|| path.matches(['/', '\\']).count())
    };
    agree(name, path) && depth(name).zip(depth(path)).is_none_or(|(a, b)| a == b)
}

/// Whether a header's name and a marker's path could be one file.
pub(super) fn agree(name: &str, path: &str) -> bool {
    let path = path.trim_matches(['`', '"', '\'', '*', ' ']).replace('\\', "/");
    let (name, path) = (without_git_prefix(name), without_git_prefix(&path));
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short.trim_start_matches("./"))
            .is_some_and(|head| head.is_empty() || head.ends_with('/'))
    };
    ends_with(name, path) || ends_with(path, name)
}
