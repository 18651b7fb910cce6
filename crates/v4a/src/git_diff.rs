//! Writes net changes in the format that `git apply` and libgit2 read.

mod binary;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bstr::ByteVec;
use similar::DiffTag;
use v4a_applier::{NetChange, Version};

use crate::diff::line_ops;
use crate::root::Root;

const CONTEXT: usize = 3;
const SHORT_ID_DIGITS: usize = 7;
const FULL_ID_DIGITS: usize = 40;

type Side<'a> = Option<(&'a Path, &'a Version)>;

pub(crate) fn write(changes: &[NetChange], root: &Root) -> Vec<u8> {
    let (mut out, base) = (Vec::new(), root.diff_base());
    file_pairs(changes).into_iter().for_each(|(old, new)| write_file(&mut out, old, new, base));
    out
}

/// The old and new side of each file. The two ends of a move are one file.
pub(crate) fn file_pairs(changes: &[NetChange]) -> Vec<(Side<'_>, Side<'_>)> {
    let deleted = changes.iter().filter(|change| change.new.is_none());
    let deleted: BTreeMap<_, _> =
        deleted.filter_map(|change| Some((&*change.path, change.old.as_ref()?))).collect();
    // Git has renames only from a path that ends up free to one that was.
    let mut renamed = BTreeSet::new();
    let sources: Vec<Side<'_>> = (changes.iter())
        .map(|change| {
            let (source, old) = deleted.get_key_value(change.moved_from.as_deref()?)?;
            let is_rename = change.old.is_none() && change.new.as_ref()?.is_link == old.is_link;
            (is_rename && renamed.insert(*source)).then_some((*source, *old))
        })
        .collect();
    let mut pairs = Vec::new();
    for (change, source) in
        changes.iter().zip(sources).filter(|(change, _)| !renamed.contains(&*change.path))
    {
        let old = source.or(change.old.as_ref().map(|old| (&*change.path, old)));
        let new = change.new.as_ref().map(|new| (&*change.path, new));
        if old.zip(new).is_some_and(|((_, old), (_, new))| old.is_link != new.is_link) {
            pairs.extend([(old, None), (None, new)]);
        } else {
            pairs.push((old, new));
        }
    }
    pairs
}

fn mode(version: &Version) -> &'static str {
    match (version.is_link, version.is_executable) {
        (true, _) => "120000",
        (false, true) => "100755",
        (false, false) => "100644",
    }
}

/// The path from the root, in git's C-style quotes if it needs them.
fn quoted(prefix: &str, path: &Path, root: &Path) -> String {
    let names = path.strip_prefix(root).unwrap_or(path).iter().filter(|name| *name != "/");
    let bytes = names.map(|name| name.as_encoded_bytes()).collect::<Vec<_>>().join(&b'/');
    let escape = |byte: &u8| match byte {
        b'"' | b'\\' => format!("\\{}", char::from(*byte)),
        b' '..=b'~' => char::from(*byte).into(),
        _ => format!("\\{byte:03o}"),
    };
    let escaped: String = bytes.iter().map(escape).collect();
    // Git leaves a name with spaces bare, but libgit2 then misreads renames and deletions.
    if escaped.len() == bytes.len() && !escaped.contains(' ') {
        format!("{prefix}{escaped}")
    } else {
        format!("\"{prefix}{escaped}\"")
    }
}

fn write_file(out: &mut Vec<u8>, old: Side<'_>, new: Side<'_>, root: &Path) {
    let (Some((from, _)), Some((to, _))) = (old.or(new), new.or(old)) else { return };
    out.push_str(format!("diff --git {} {}\n", quoted("a/", from, root), quoted("b/", to, root)));
    let modes = (old.map(|(_, old)| mode(old)), new.map(|(_, new)| mode(new)));
    out.push_str(mode_lines(modes));
    let (old_bytes, new_bytes) = (bytes_of(old), bytes_of(new));
    if from != to {
        out.push_str(format!(
            "similarity index {}%\nrename from {}\nrename to {}\n",
            similarity(old_bytes.as_deref(), new_bytes.as_deref()),
            quoted("", from, root),
            quoted("", to, root)
        ));
    }
    // A NUL would end the diff for any reader that takes it as a C string.
    let is_binary = [&old_bytes, &new_bytes].into_iter().flatten().any(|bytes| bytes.contains(&0));
    // libgit2 needs this line in all but a plain edit, whose files are not worth hashing.
    let is_plain = from == to && modes.0 == modes.1 && old_bytes.is_some() && new_bytes.is_some();
    let is_same = old.is_some() && new.is_some() && old_bytes == new_bytes;
    if (is_binary || !is_plain) && !(is_same && (old_bytes.is_some() || from != to)) {
        let digits = if is_binary { FULL_ID_DIGITS } else { SHORT_ID_DIGITS };
        let (old_id, new_id) = (&object_id(old)[..digits], &object_id(new)[..digits]);
        out.push_str(format!("index {old_id}..{new_id}\n"));
    }
    let label = |prefix, side: Side<'_>| {
        side.map_or("/dev/null".into(), |(path, _)| quoted(prefix, path, root))
    };
    let (old_label, new_label) = (label("a/", old), label("b/", new));
    match (old_bytes, new_bytes) {
        (Some(old), Some(new)) if !is_same && is_binary => binary::write(out, &old, &new),
        // libgit2 needs the labels for an empty file that comes or goes too.
        (Some(old), Some(new)) if !is_same => {
            out.push_str(format!("--- {old_label}\n+++ {new_label}\n"));
            write_hunks(out, &old, &new);
        }
        (Some(_), Some(_)) => {}
        (None, None) if from != to => {}
        _ => out.push_str(format!("Binary files {old_label} and {new_label} differ\n")),
    }
}

fn mode_lines(modes: (Option<&str>, Option<&str>)) -> String {
    match modes {
        (None, Some(mode)) => format!("new file mode {mode}\n"),
        // Without the second line, `git apply -R` of git 2.47 brings a link back as a plain file.
        (Some(mode @ "120000"), None) => format!("deleted file mode {mode}\nnew mode {mode}\n"),
        (Some(mode), None) => format!("deleted file mode {mode}\n"),
        (Some(old), Some(new)) if old != new => format!("old mode {old}\nnew mode {new}\n"),
        _ => String::new(),
    }
}

/// The share of the larger file, in percent, that is in lines which both have.
fn similarity(old: Option<&[u8]>, new: Option<&[u8]>) -> u64 {
    if old == new {
        return 100;
    }
    let (old, new) = (old.unwrap_or_default(), new.unwrap_or_default());
    let (old_lines, size) = (lines(old), old.len().max(new.len()).max(1));
    let ops = line_ops(&old_lines, &lines(new)).into_iter().filter(|op| op.tag() == DiffTag::Equal);
    let shared: usize = ops.flat_map(|op| &old_lines[op.old_range()]).map(|line| line.len()).sum();
    shared as u64 * 100 / size as u64
}

/// Git's name for the content; zeros if there is none, or it was not recorded.
fn object_id(side: Side<'_>) -> String {
    let Some(content) = side.and_then(|(_, version)| version.content.as_ref()) else {
        return "0".repeat(FULL_ID_DIGITS);
    };
    let mut hash = sha1_smol::Sha1::from(format!("blob {}\0", content.len()));
    content.pieces().for_each(|piece| hash.update(piece));
    hash.digest().to_string()
}

/// Only a line feed ends a line for git.
fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n').collect()
}

/// `None` if the file was too large to record.
fn bytes_of(side: Side<'_>) -> Option<std::borrow::Cow<'_, [u8]>> {
    match side {
        Some((_, version)) => Some(version.content.as_ref()?.bytes()),
        None => Some(Default::default()),
    }
}

pub(crate) fn write_hunks(out: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    let (old, new) = (lines(old), lines(new));
    for group in similar::group_diff_ops(line_ops(&old, &new), CONTEXT) {
        let span = |range: fn(&similar::DiffOp) -> std::ops::Range<usize>| {
            let count: usize = group.iter().map(|op| range(op).len()).sum();
            let start = group.first().map_or(0, |op| range(op).start) + usize::from(count > 0);
            if count == 1 { start.to_string() } else { format!("{start},{count}") }
        };
        out.push_str(format!(
            "@@ -{} +{} @@\n",
            span(|op| op.old_range()),
            span(|op| op.new_range())
        ));
        for op in &group {
            let is_context = op.tag() == DiffTag::Equal;
            let removed =
                old[op.old_range()].iter().map(|line| (if is_context { b' ' } else { b'-' }, line));
            let added = new[op.new_range()].iter().filter(|_| !is_context).map(|line| (b'+', line));
            for (prefix, line) in removed.chain(added) {
                out.push(prefix);
                out.extend_from_slice(line);
                if !line.ends_with(b"\n") {
                    out.push_str("\n\\ No newline at end of file\n");
                }
            }
        }
    }
}
