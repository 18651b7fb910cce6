//! Finds an old text that differs from the file only where a model cannot see, or often slips: in
//! curly quotes, dashes, no-break spaces, and the whitespace around lines.
//!
//! ```text
//! file   Orders leave daily, but we don’t ship on Sundays.
//! old                            we don't ship on Sundays
//! ```
//!
//! The replacement is then written again in the file's own characters, so that it matches exactly.

use std::ops::Range;

use similar::{DiffOp, DiffTag};
use v4a_matcher::plain_character;

use super::ReplaceError;
use super::depth::{Depths, indentation, opens_string};
use crate::line_ops;

/// A place that is like the old text.
pub(super) struct LooseMatch<'t> {
    /// Where it is in the text, without the whitespace around it.
    pub(super) range: Range<usize>,
    /// What the text has there.
    pub(super) actual: &'t str,
    /// Whether it starts and ends where lines do.
    pub(super) is_whole_lines: bool,
}

/// The first few places. `old` has line feeds for its endings.
pub(super) fn find<'t>(text: &'t str, old: &str) -> Vec<LooseMatch<'t>> {
    let sought = Folded::of(old).text;
    if !sought.contains(char::is_alphanumeric) {
        return Vec::new();
    }
    let folded = Folded::of(text);
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_space = |c: char| c.is_whitespace();
    let mut matches = Vec::new();
    for start in memchr::memmem::find_iter(folded.text.as_bytes(), &sought) {
        let end = start + sought.len();
        let before = &folded.text[..start];
        let after = &folded.text[end..];
        let starts_line =
            matches!(before, "" | "\u{feff}") || before.ends_with('\n') || sought.starts_with('\n');
        let ends_line = after.is_empty() || after.starts_with('\n') || sought.ends_with('\n');
        // A repair cuts no word, and takes no space at the old text's edge for nothing.
        let starts_well = starts_line
            || !(before.ends_with(is_word) && sought.starts_with(is_word))
                && (!old.starts_with(is_space) || before.ends_with(is_space));
        let ends_well = ends_line
            || !(after.starts_with(is_word) && sought.ends_with(is_word))
                && (!old.ends_with(is_space) || after.starts_with(is_space));
        if starts_well && ends_well {
            let range = folded.offset_in(text, start)..folded.offset_in(text, end);
            let is_whole_lines = starts_line && ends_line;
            matches.push(LooseMatch { actual: &text[range.clone()], range, is_whole_lines });
        }
        if matches.len() == ReplaceError::MOST_LISTED {
            break;
        }
    }
    matches
}

/// A text with each line trimmed and ended by a line feed, and with ASCII for typographic marks.
struct Folded {
    text: String,
    /// Where each line's trimmed text starts: here, and in the original.
    line_starts: Vec<(usize, usize)>,
}

impl Folded {
    fn of(original: &str) -> Self {
        let mut text = String::with_capacity(original.len());
        let mut line_starts = Vec::new();
        let mut offset = 0;
        for line in original.split('\n') {
            let body = line.trim();
            let unended = line.trim_end_matches('\r');
            let leading = unended.len() - unended.trim_start().len();
            line_starts.push((text.len(), offset + leading));
            if body.is_ascii() {
                text.push_str(body);
            } else {
                text.extend(body.chars().map(plain_character));
            }
            text.push('\n');
            offset += line.len() + 1;
        }
        text.pop();
        Self { text, line_starts }
    }

    /// Folding turns each character into one other, so counting characters leads back.
    fn offset_in(&self, original: &str, offset: usize) -> usize {
        let line = self.line_starts.partition_point(|(start, _)| *start <= offset) - 1;
        let (start, original_start) = self.line_starts[line];
        let characters = self.text[start..offset].chars().count();
        let passed = original[original_start..].chars().take(characters);
        original_start + passed.map(char::len_utf8).sum::<usize>()
    }
}

impl LooseMatch<'_> {
    /// The old text with the file's quotes, dashes and spaces, but with its own indentation.
    pub(super) fn respell_old(&self, old: &str) -> String {
        let respell = |(written, actual): (&str, &str)| {
            let body = written.trim();
            let start = written.len() - written.trim_start().len();
            [&written[..start], actual.trim(), &written[start + body.len()..]].concat()
        };
        let lines: Vec<_> = old.split('\n').zip(self.actual.split('\n')).map(respell).collect();
        lines.join("\n")
    }

    /// The old and the new text with the whitespace of the file, for a match that starts or ends
    /// inside a line. `None` if the depth of a new line would be a guess.
    pub(super) fn reindent(&self, old: &str, new: &str) -> Option<(String, String)> {
        let (old, new) = without_shared_edges(old, new)?;
        let actual = self.actual.replace("\r\n", "\n");
        let actual_lines: Vec<_> = actual.split('\n').collect();
        let old_lines: Vec<_> = old.split('\n').collect();
        let new_lines: Vec<_> = new.split('\n').collect();
        // The first line starts where the match does, and shows no depth.
        let depths =
            Depths::of(old_lines.iter().copied().zip(actual_lines.iter().copied()).skip(1));
        let ops = line_ops(&old_lines, &new_lines);
        if may_remove_a_twin(&ops, &old_lines, &actual_lines) {
            return None;
        }
        let mut lines: Vec<String> = Vec::new();
        for op in ops {
            let moves_first_line = (op.old_range().start == 0) != (op.new_range().start == 0);
            if op.tag() == DiffTag::Equal && !moves_first_line {
                lines.extend(actual_lines[op.old_range()].iter().map(|line| (*line).into()));
                continue;
            }
            for line in &new_lines[op.new_range()] {
                if lines.is_empty() || line.is_empty() {
                    lines.push((*line).into());
                    continue;
                }
                let written = indentation(line);
                let own = depths.in_file(written)?;
                if own != written && new_lines.iter().any(|line| opens_string(line)) {
                    return None;
                }
                lines.push(own + &line[written.len()..]);
            }
        }
        let new = lines.join("\n");
        Some((actual, new))
    }
}

/// Whether the edit only removes lines, and just those are at another depth in the file. Once the
/// lines that were meant are gone, a second sending would find just such a copy.
fn may_remove_a_twin(ops: &[DiffOp], old_lines: &[&str], actual_lines: &[&str]) -> bool {
    let is_elsewhere = |op: &DiffOp| {
        let mut later_lines = op.old_range().filter(|index| *index > 0);
        later_lines.any(|index| indentation(old_lines[index]) != indentation(actual_lines[index]))
    };
    let is_as_in_a_repeat = |op: &DiffOp| match op.tag() == DiffTag::Equal {
        true => !is_elsewhere(op),
        false => op.new_range().is_empty() && is_elsewhere(op),
    };
    ops.len() > 1 && ops.iter().all(is_as_in_a_repeat)
}

/// Both texts without the spaces at the old one's edges. `None` if the new one changes those.
fn without_shared_edges<'a>(old: &'a str, new: &'a str) -> Option<(&'a str, &'a str)> {
    let is_space = |c: char| c.is_whitespace() && c != '\n';
    let leading = &old[..old.len() - old.trim_start_matches(is_space).len()];
    let trailing = &old[old.trim_end_matches(is_space).len()..];
    Some((old.trim_matches(is_space), new.strip_prefix(leading)?.strip_suffix(trailing)?))
}

/// The new text, with the file's own characters in the parts that it shares with the old text.
pub(super) fn respell_new(old: &str, respelt_old: &str, new: &str) -> String {
    if old == respelt_old {
        return new.into();
    }
    // Whole lines are paired first, since an added line may start as an old one does.
    let old_lines: Vec<_> = old.split('\n').collect();
    let respelt_lines: Vec<_> = respelt_old.split('\n').collect();
    let new_lines: Vec<_> = new.split('\n').collect();
    let mut parts = Vec::new();
    for op in line_ops(&old_lines, &new_lines) {
        let respelt = respelt_lines[op.old_range()].join("\n");
        if op.tag() == DiffTag::Equal {
            parts.push(respelt);
        } else if !op.new_range().is_empty() {
            let old = old_lines[op.old_range()].join("\n");
            parts.push(respell_changed(&old, &respelt, &new_lines[op.new_range()].join("\n")));
        }
    }
    parts.join("\n")
}

/// The same for lines that change, word by word.
fn respell_changed(old: &str, respelt_old: &str, new: &str) -> String {
    let old = tokens(old);
    let new = tokens(new);
    let mut own_characters = respelt_old.chars();
    let own = |token: &&str| own_characters.by_ref().take(token.chars().count()).collect();
    let respelt: Vec<String> = old.iter().map(own).collect();
    let mut text = String::new();
    for op in line_ops(&old, &new) {
        let shared = op.old_range();
        // A lone quote amid changes matches by chance, and in code a curly one would break it.
        let is_kept = shared.len() > 1 || shared.start == 0 || shared.end == old.len();
        if op.tag() == DiffTag::Equal && is_kept {
            text.push_str(&respelt[shared].concat());
        } else {
            text.push_str(&new[op.new_range()].concat());
        }
    }
    text
}

/// Each word, and each other character.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.push(token);
        text = rest;
    }
    tokens
}
