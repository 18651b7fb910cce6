//! The parts from which each agent's file predicts what its tools write.
//!
//! A prediction covers only calls that quote the file exactly. For anything else it is `None`: the
//! tool would fail, or guess, and the hook lets neither happen.

pub(crate) mod codex;
pub(crate) mod patch;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use crate::edit::Replacement;

pub(crate) const BOM: &str = "\u{feff}";
pub(crate) const CRLF: &str = "\r\n";
pub(crate) const LF: &str = "\n";

/// The content that a tool leaves at each path that it touches. `None` means that the file is gone.
pub(crate) type Files = BTreeMap<PathBuf, Option<Vec<u8>>>;

pub(crate) fn to_lf(text: &str) -> String {
    text.replace(CRLF, LF)
}

pub(crate) fn to_crlf(text: &str) -> String {
    to_lf(text).replace(LF, CRLF)
}

/// The BOM, which may be empty, and the rest.
pub(crate) fn split_bom(text: &str) -> (&str, &str) {
    text.split_at(if text.starts_with(BOM) { BOM.len() } else { 0 })
}

/// The ending that most lines have.
pub(crate) fn usual_ending(text: &str) -> &'static str {
    if 2 * text.matches(CRLF).count() > text.matches(LF).count() { CRLF } else { LF }
}

/// The ending of the line that holds `offset`, or of the line above if that one has none.
pub(crate) fn ending_at(text: &str, offset: usize) -> &'static str {
    let next = text[offset..].find(LF).map(|distance| offset + distance);
    match next.or_else(|| text.rfind(LF)) {
        Some(line_feed) if text[..line_feed].ends_with('\r') => CRLF,
        _ => LF,
    }
}

/// The same replacements, with line feeds for their line endings.
pub(crate) fn with_lf(replacements: &[Replacement]) -> Vec<Replacement> {
    replacements.iter().map(|it| Replacement { old: to_lf(&it.old), new: to_lf(&it.new) }).collect()
}

/// Whether a replacement deletes up to a line's end. Some tools then delete the line ending too.
pub(crate) fn deletes_to_line_end(text: &str, replacement: &Replacement) -> bool {
    let old = &replacement.old;
    replacement.new.is_empty()
        && !old.ends_with(LF)
        && to_lf(text).contains(&to_lf(&format!("{old}\n")))
}

/// A place that a replacement matches, and its new text.
pub(crate) type Match<'a> = (Range<usize>, &'a str);

/// The matches of all replacements, in order. `None` if one has no match, if it has several though
/// `all` is not set, or if two overlap.
pub(crate) fn find<'a>(
    text: &str,
    replacements: &'a [Replacement],
    all: bool,
) -> Option<Vec<Match<'a>>> {
    let mut matches = Vec::new();
    for Replacement { old, new } in replacements {
        if old.is_empty() || old == new {
            return None;
        }
        let first = text.find(old)?;
        if !all && text.rfind(old) != Some(first) {
            return None;
        }
        let starts = text.match_indices(old).map(|(start, _)| start);
        matches.extend(starts.map(|start| (start..start + old.len(), new.as_str())));
    }
    matches.sort_by_key(|(range, _)| range.start);
    let are_apart = matches.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start);
    are_apart.then_some(matches)
}

/// Replaces matches that were found in `text` itself.
pub(crate) fn splice(text: &str, matches: &[Match<'_>]) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, new) in matches {
        result.push_str(&text[copied..range.start]);
        result.push_str(new);
        copied = range.end;
    }
    result + &text[copied..]
}

/// Replaces matches that were found in `to_lf(text)`. The rest of `text` keeps its line endings,
/// and each new text gets the ending that `ending` gives for its offset in `text`.
pub(crate) fn splice_keeping_endings(
    text: &str,
    matches: &[Match<'_>],
    ending: impl Fn(usize) -> &'static str,
) -> String {
    let crlf_offsets = text.match_indices(CRLF).enumerate();
    let crlf_offsets_in_lf: Vec<_> = crlf_offsets.map(|(index, (at, _))| at - index).collect();
    let in_text = |offset| offset + crlf_offsets_in_lf.partition_point(|at| *at < offset);
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for (range, new) in matches {
        let start = in_text(range.start);
        result.push_str(&text[copied..start]);
        result.push_str(&new.replace(LF, ending(start)));
        copied = in_text(range.end);
    }
    result + &text[copied..]
}
