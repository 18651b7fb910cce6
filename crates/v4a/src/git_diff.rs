//! Writes net changes in the format that `git apply` reads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use bstr::ByteVec;
use similar::DiffTag;
use v4a_applier::{NetChange, Version};

use crate::diff::line_ops;

const CONTEXT: usize = 3;

type Side<'a> = Option<(&'a Path, &'a Version)>;

pub(crate) fn write(changes: &[NetChange], root: &Path) -> Vec<u8> {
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
    let mut out = Vec::new();
    for (change, source) in
        changes.iter().zip(sources).filter(|(change, _)| !renamed.contains(&*change.path))
    {
        let old = source.or(change.old.as_ref().map(|old| (&*change.path, old)));
        let new = change.new.as_ref().map(|new| (&*change.path, new));
        if old.zip(new).is_some_and(|((_, old), (_, new))| old.is_link != new.is_link) {
            write_file(&mut out, old, None, root);
            write_file(&mut out, None, new, root);
        } else {
            write_file(&mut out, old, new, root);
        }
    }
    out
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
    if escaped.len() == bytes.len() {
        format!("{prefix}{escaped}")
    } else {
        format!("\"{prefix}{escaped}\"")
    }
}

fn write_file(out: &mut Vec<u8>, old: Side<'_>, new: Side<'_>, root: &Path) {
    let (Some((from, _)), Some((to, _))) = (old.or(new), new.or(old)) else { return };
    out.push_str(format!("diff --git {} {}\n", quoted("a/", from, root), quoted("b/", to, root)));
    match (old.map(|(_, old)| mode(old)), new.map(|(_, new)| mode(new))) {
        (None, Some(mode)) => out.push_str(format!("new file mode {mode}\n")),
        (Some(mode @ "100644"), None) => out.push_str(format!("deleted file mode {mode}\n")),
        // Without the second line, `git apply -R` of git 2.47 brings back a plain file.
        (Some(mode), None) => out.push_str(format!("deleted file mode {mode}\nnew mode {mode}\n")),
        (Some(old), Some(new)) if old != new => {
            out.push_str(format!("old mode {old}\nnew mode {new}\n"))
        }
        _ => {}
    }
    if from != to {
        out.push_str(format!(
            "rename from {}\nrename to {}\n",
            quoted("", from, root),
            quoted("", to, root)
        ));
    }
    let label = |prefix, side: Side<'_>| {
        side.map_or("/dev/null".into(), |(path, _)| quoted(prefix, path, root))
    };
    let (old_label, new_label) = (label("a/", old), label("b/", new));
    match (bytes_of(old), bytes_of(new)) {
        (Some(old), Some(new)) if old != new => {
            // The tab tells other tools where a name with spaces ends.
            let end = |label: &str| if label.contains(' ') { "\t" } else { "" };
            out.push_str(format!(
                "--- {old_label}{}\n+++ {new_label}{}\n",
                end(&old_label),
                end(&new_label)
            ));
            write_hunks(out, &old, &new);
        }
        (Some(_), Some(_)) => {}
        (None, None) if from != to => {}
        _ => out.push_str(format!("Binary files {old_label} and {new_label} differ\n")),
    }
}

/// `None` if the file was too large to record.
fn bytes_of(side: Side<'_>) -> Option<std::borrow::Cow<'_, [u8]>> {
    match side {
        Some((_, version)) => Some(version.content.as_ref()?.bytes()),
        None => Some(Default::default()),
    }
}

fn write_hunks(out: &mut Vec<u8>, old: &[u8], new: &[u8]) {
    // Only a line feed ends a line for git.
    let old: Vec<_> = old.split_inclusive(|byte| *byte == b'\n').collect();
    let new: Vec<_> = new.split_inclusive(|byte| *byte == b'\n').collect();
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
