//! Random trees, and awkward changes to them.

use std::collections::BTreeMap;

use fastrand::Rng;

pub(super) type Tree = BTreeMap<String, String>;

const DIRECTORIES: &[&str] = &[
    "", "", "", "pkg/", "pkg/web/", "web/", "a/", "b/", "a/b/", "my dir/", "right/", "d/", "d/e/",
];
const NAMES: &[&str] = &[
    "__init__.py",
    "LICENSE",
    "f",
    "d",
    "e",
    "pkg",
    "b",
    "notes.md",
    "x b",
    "é.txt",
    "e\u{301}.txt",
    "~",
    "$HOME",
];
/// Only a Unix file system holds these.
const ODD_NAMES: &[&str] = &[
    "n",
    "n ",
    " n",
    "<n>",
    "`n`",
    "\"n\"",
    "b\\s",
    "a\\n-b",
    "t\tab",
    "new\nline",
    "n (new)",
    "**n**",
    "C:",
    "-- n",
];
const LINES: &[&str] = &[
    "",
    "",
    "x",
    "x",
    "}",
    "    pass",
    "\tpass",
    "- item",
    "- ",
    "-- ",
    "--",
    "-- a/f",
    "++ b/f",
    "@@",
    "@@ -1 +1 @@",
    "*** Begin Patch",
    "*** End Patch",
    "*** Update File: f",
    "*** End of File",
    "diff --git a/f b/f",
    "\\ No newline at end of file",
    "```",
    "EOF",
    "</content>",
    "<<<<<<< SEARCH",
    "1 file changed",
    "1|one",
    "2|two",
    "…12 tokens truncated…",
    "// ... rest unchanged ...",
    "...",
    "say(\\\"a\\\")",
    "a\\n+b\\n+c",
    "a &lt; b",
    "caf\u{e9} \u{2014}",
    "trailing  ",
    "lone\rreturn",
    "\u{feff}mark",
    "Index: f",
    "From 1234567 Mon Sep 17 00:00:00 2001",
];

fn pick<'a>(rng: &mut Rng, all: &[&'a str]) -> &'a str {
    all[rng.usize(..all.len())]
}

fn path(rng: &mut Rng) -> String {
    let names = if cfg!(target_os = "linux") && rng.u8(..4) == 0 { ODD_NAMES } else { NAMES };
    format!("{}{}", pick(rng, DIRECTORIES), pick(rng, names))
}

fn line(rng: &mut Rng, ending: &str) -> String {
    let ending = if rng.u8(..40) == 0 { pick(rng, &["\n", "\r\n"]) } else { ending };
    match rng.bool() {
        true => format!("{}{ending}", pick(rng, LINES)),
        false => format!("value {} of the table{ending}", rng.u32(..)),
    }
}

/// The text with some lines removed and added. Now and then it loses or gains its final newline.
fn edited(rng: &mut Rng, text: &str, changes: usize) -> String {
    let ending =
        if text.contains("\r\n") || text.is_empty() && rng.u8(..4) == 0 { "\r\n" } else { "\n" };
    let mut lines: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    let was_unterminated =
        lines.last_mut().filter(|it| !it.ends_with('\n')).map(|it| it.push_str(ending)).is_some();
    for _ in 0..changes {
        let at = rng.usize(..=lines.len());
        if at < lines.len() && !text.is_empty() && rng.bool() {
            lines.remove(at);
        } else {
            lines.insert(at, line(rng, ending));
        }
    }
    let text = lines.concat();
    let is_unterminated = was_unterminated != (rng.u8(..6) == 0);
    text.strip_suffix(ending).filter(|_| is_unterminated).unwrap_or(&text).to_owned()
}

fn content(rng: &mut Rng) -> String {
    let lines = [0, 1, 3, 12, 30][rng.usize(..5)];
    edited(rng, "", lines)
}

/// Adds the file, unless a file is above it or in it.
fn put(tree: &mut Tree, path: String, content: String) {
    let holds = |outer: &str, inner: &str| inner.starts_with(&format!("{outer}/"));
    if !tree.keys().any(|other| holds(other, &path) || holds(&path, other)) {
        tree.insert(path, content);
    }
}

pub(super) fn random(rng: &mut Rng) -> Tree {
    let mut tree = Tree::new();
    (0..rng.usize(1..8)).for_each(|_| put(&mut tree, path(rng), content(rng)));
    tree
}

pub(super) fn changed(rng: &mut Rng, old: &Tree) -> Tree {
    let mut new = old.clone();
    for _ in 0..rng.usize(1..6) {
        let [one, other] =
            [(); 2].map(|()| rng.choice(new.keys()).cloned().unwrap_or_else(|| path(rng)));
        let (text, changes) = (new.remove(&one).unwrap_or_default(), rng.usize(..3));
        match rng.u8(..9) {
            0 => {}
            1 | 2 => put(&mut new, one, edited(rng, &text, changes + 1)),
            3 => put(&mut new, path(rng), edited(rng, &text, changes)),
            // A swap, or a chain of renames.
            4 | 5 => {
                let displaced = new.remove(&other).unwrap_or_default();
                put(&mut new, other, edited(rng, &text, changes));
                put(&mut new, if rng.bool() { one } else { path(rng) }, displaced);
            }
            // A file takes the place of its directory, or becomes one.
            6 => match one.rsplit_once('/') {
                Some((directory, _)) => {
                    new.retain(|path, _| !path.starts_with(&format!("{directory}/")));
                    put(&mut new, directory.into(), text);
                }
                None => put(&mut new, format!("{one}/{one}"), text),
            },
            _ => {
                put(&mut new, one, text);
                put(&mut new, path(rng), content(rng));
            }
        }
    }
    new
}
