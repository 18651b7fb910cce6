//! Predicts the `apply_patch` tools of opencode and Copilot CLI.
//!
//! Both put each hunk at its first loose match below the hunk before it. The prediction covers a
//! patch in its plainest form, without headers, where that first match is also exact. It reads the
//! patch itself, because v4a's parser drops the carriage returns that opencode writes to the file.

use std::path::Path;

use super::{BOM, Files, LF, usual_ending};
use crate::places::{read_if_present, resolve};

/// How the two tools differ.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Dialect {
    /// A carriage return is part of its line. Every file ends in a newline, and Add replaces a file.
    Opencode,
    /// All lines get the file's usual ending. A missing final newline stays missing.
    Copilot,
}

pub(crate) fn predict(patch: &str, directory: &Path, dialect: Dialect) -> Option<Files> {
    let body = patch.trim().strip_prefix("*** Begin Patch\n")?.strip_suffix("\n*** End Patch")?;
    let lines = split(body, dialect);
    let starts_operation = |line: &str| {
        ["*** Add File: ", "*** Delete File: ", "*** Update File: "]
            .iter()
            .any(|marker| line.starts_with(marker))
    };
    let mut files = Files::new();
    let mut leave = |path, content| files.insert(path, content).is_none().then_some(());
    for operation in lines.chunk_by(|_, next| !starts_operation(next)) {
        let (marker, name) = operation[0].split_once(": ")?;
        let path = resolve(directory, name.trim());
        let before = read_if_present(&path);
        match (marker, &operation[1..]) {
            ("*** Add File", lines) if before.is_none() || dialect == Dialect::Opencode => {
                leave(path, Some(added(lines, dialect)?.into_bytes()))?;
            }
            ("*** Delete File", []) if before.is_some() => leave(path, None)?,
            ("*** Update File", [first, rest @ ..]) => {
                let before = String::from_utf8(before?).ok()?;
                if let Some(destination) = first.strip_prefix("*** Move to: ") {
                    let after = updated(&before, rest, dialect)?;
                    leave(path, None)?;
                    leave(resolve(directory, destination.trim()), Some(after.into_bytes()))?;
                } else {
                    leave(path, Some(updated(&before, &operation[1..], dialect)?.into_bytes()))?;
                }
            }
            _ => return None,
        }
    }
    Some(files)
}

fn split(text: &str, dialect: Dialect) -> Vec<&str> {
    match dialect {
        Dialect::Opencode => text.split_terminator(LF).collect(),
        Dialect::Copilot => text.lines().collect(),
    }
}

fn added(lines: &[&str], dialect: Dialect) -> Option<String> {
    let lines: Vec<_> = lines.iter().map(|line| line.strip_prefix('+')).collect::<Option<_>>()?;
    match dialect {
        Dialect::Opencode => Some(joined(lines, LF, true)),
        Dialect::Copilot => Some(lines.iter().flat_map(|line| [line, LF]).collect()),
    }
}

/// Both tools take an empty last line for the final newline, and so lose it.
fn joined(mut lines: Vec<&str>, ending: &str, wants_final_newline: bool) -> String {
    if wants_final_newline && lines.last() != Some(&"") {
        lines.push("");
    }
    lines.join(ending)
}

fn updated(before: &str, hunks: &[&str], dialect: Dialect) -> Option<String> {
    let file = split(before, dialect);
    let mut result = Vec::new();
    let mut copied = 0;
    if hunks.is_empty() {
        return None;
    }
    for hunk in hunks.chunk_by(|_, next| !next.starts_with("@@")) {
        let (old, new) = sides(hunk.strip_prefix(&["@@"])?)?;
        let start = copied + place(&file[copied..], &old, dialect)?;
        if old.is_empty() && !file.is_empty() {
            return None;
        }
        result.extend(&file[copied..start]);
        result.extend(new);
        copied = start + old.len();
    }
    result.extend(&file[copied..]);
    Some(match dialect {
        Dialect::Opencode => joined(result, LF, true),
        Dialect::Copilot => joined(result, usual_ending(before), before.ends_with(LF)),
    })
}

/// A hunk's old lines and its new lines.
fn sides<'a>(hunk: &[&'a str]) -> Option<(Vec<&'a str>, Vec<&'a str>)> {
    let mut old = Vec::new();
    let mut new = Vec::new();
    for line in hunk {
        match line.split_at_checked(1)? {
            (" ", text) => {
                old.push(text);
                new.push(text);
            }
            ("-", text) => old.push(text),
            ("+", text) => new.push(text),
            _ => return None,
        }
    }
    Some((old, new))
}

/// The first loose match, if it is also exact.
fn place(file: &[&str], old: &[&str], dialect: Dialect) -> Option<usize> {
    let Some(first) = old.first() else { return Some(0) };
    let skips_blank_lines = dialect == Dialect::Copilot;
    // Copilot CLI lines up a hunk that starts with a blank line wrongly, and changes other lines.
    if skips_blank_lines && bare(first).is_empty() && !file.starts_with(old) {
        return None;
    }
    let is_compared = |line: &&str| !skips_blank_lines || !line.is_empty();
    let wanted: Vec<_> = old.iter().map(|line| bare(line)).filter(is_compared).collect();
    let is_alike = |start: &usize| {
        let lines = file[*start..].iter().map(|line| bare(line)).filter(is_compared);
        bare(file[*start]) == bare(first) && lines.take(wanted.len()).eq(wanted.iter().copied())
    };
    let start = (0..file.len()).find(is_alike)?;
    file[start..].starts_with(old).then_some(start)
}

fn bare(line: &str) -> &str {
    line.trim_start_matches(BOM).trim()
}
