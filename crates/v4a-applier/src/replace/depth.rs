//! An exact match that starts inside a line's indentation.
//!
//! ```text
//! file                  old           new
//! for item in items:    add(item)     add(item)
//!     add(item)                       log(item)
//! ```
//!
//! The first new line gets the indentation that is left before the match, and the second does not.
//! So `log(item)` would leave the loop. A model that writes the later lines at the file's own depth is
//! right, and so is one that adds a new function at the margin.

use std::ops::Range;

use bstr::ByteSlice;

use super::ReplaceError;
use super::endings::line_at;

/// Words that go on with, or end, a block further out.
const OUTER_KEYWORDS: &str = "case catch default done elif else elseif elsif end endif ensure esac \
    except fi finally rescue when";

pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// Fails if the new text's later lines were written for a shallower place than a match has.
pub(super) fn refuse_shallow_lines(
    text: &[u8],
    matches: impl Iterator<Item = Range<usize>>,
    old: &str,
    new: &str,
) -> Result<(), ReplaceError> {
    let starts_with_text = |text: &str| text.lines().next().is_some_and(|it| !it.trim().is_empty());
    if !new.trim_end().contains('\n') || !starts_with_text(old) || !starts_with_text(new) {
        return Ok(());
    }
    let mut last_judged = None;
    for range in matches {
        let left_before = indentation_before(text, range.start);
        if left_before == 0 {
            continue;
        }
        let below = depth_below(text, range.end - 1);
        let is_judged = last_judged.replace((left_before, below)) == Some((left_before, below));
        if !is_judged && is_too_shallow(old, new, left_before, below) {
            return Err(ReplaceError::UnclearDepth(line_at(text, range.start)));
        }
    }
    Ok(())
}

/// Where a deletion of whole lines starts. Indentation that it left behind would be added to the
/// next line's, and so move that line into another block.
pub(super) fn start_of_deletion(text: &[u8], deleted: &Range<usize>) -> usize {
    let mut next_line = text[deleted.end..].iter().skip_while(|byte| matches!(byte, b' ' | b'\t'));
    match next_line.next() {
        None | Some(b'\r' | b'\n') => deleted.start,
        Some(_) => deleted.start - indentation_before(text, deleted.start),
    }
}

/// The length of the line before this offset, if all that is indentation. Otherwise 0.
fn indentation_before(text: &[u8], offset: usize) -> usize {
    let length = text[..offset].iter().rev().take_while(|it| matches!(it, b' ' | b'\t')).count();
    match text[..offset - length].last() {
        None | Some(b'\n' | b'\r') => length,
        Some(_) => 0,
    }
}

/// The depth of the first line with text below the line at this offset.
fn depth_below(text: &[u8], offset: usize) -> usize {
    let below = text[offset..].lines().skip(1).find(|line| !line.trim_ascii().is_empty());
    below.map_or(0, |line| line.len() - line.trim_ascii_start().len())
}

fn is_too_shallow(old: &str, new: &str, left_before: usize, depth_below: usize) -> bool {
    let written_depth = indentation(old).len();
    let true_depth = left_before + written_depth;
    let mut lines = new.lines();
    let first = lines.next().unwrap_or_default();
    let mut above = first;
    let mut is_set_apart = false;
    for line in lines {
        if line.trim().is_empty() {
            is_set_apart = true;
            continue;
        }
        // Indentation in a string is data. A line that the old text has shows the true depth.
        let is_quoted = old.lines().skip(1).any(|quoted| quoted == line);
        if opens_string(above) || is_quoted {
            return false;
        }
        let depth = indentation(line).len();
        let is_first_of_body = std::ptr::eq(above, first) && opens_block(first);
        let first_depth = left_before + indentation(first).len();
        if is_first_of_body && depth > written_depth && depth <= first_depth && !is_outer(line) {
            return true;
        }
        if depth < true_depth {
            let starts_new_item = is_set_apart && depth_below <= depth;
            let is_meant = is_outer(line) || closes_bracket(above) || starts_new_item;
            return !is_meant
                && (depth == written_depth || depth_below > depth && !opens_block(line));
        }
        above = line;
        is_set_apart = false;
    }
    false
}

pub(super) fn opens_block(line: &str) -> bool {
    line.trim_end().ends_with([':', '{', '(', '['])
}

pub(super) fn opens_string(line: &str) -> bool {
    ["\"\"\"", "'''", "`"].iter().any(|quote| line.matches(quote).count() % 2 == 1)
        || line.split("<<").skip(1).any(|rest| !rest.starts_with([' ', '=']))
        || line.ends_with('\\')
}

fn closes_bracket(line: &str) -> bool {
    line.matches([')', ']', '}']).count() > line.matches(['(', '[', '{']).count()
}

/// Whether the line belongs further out by its own words, as `}`, `else:` and `#endif` do.
fn is_outer(line: &str) -> bool {
    let line = line.trim_start();
    let first_word = line.split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let is_directive = line.strip_prefix('#').is_some_and(|it| it.starts_with(char::is_lowercase));
    line.starts_with([')', ']', '}'])
        || line.starts_with("</")
        || is_directive
        || OUTER_KEYWORDS.split_whitespace().any(|keyword| Some(keyword) == first_word)
}

/// The file's indentation for each that an old text has, as far as the old lines agree.
pub(super) struct Depths<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Depths<'a> {
    /// From the old text's lines, each with the file's line that it matched.
    pub(super) fn of(lines: impl Iterator<Item = (&'a str, &'a str)>) -> Self {
        let filled = lines.filter(|(written, _)| !written.trim().is_empty());
        let mut pairs: Vec<_> =
            filled.map(|(written, actual)| (indentation(written), indentation(actual))).collect();
        pairs.sort_unstable();
        pairs.dedup();
        Self(pairs)
    }

    /// `None` if that would be a guess.
    pub(super) fn in_file(&self, written: &str) -> Option<String> {
        let mut level = self.0.iter().filter(|(own, _)| *own == written);
        match (level.next(), level.next()) {
            (Some((_, actual)), None) => return Some((*actual).into()),
            (Some(_), Some(_)) => return None,
            (None, _) => {}
        }
        // No old line is level with it, but all of them may lack the same start.
        let mut missing = self.0.iter().map(|(own, actual)| actual.strip_suffix(own));
        let first = missing.next().unwrap_or(Some(""))?;
        missing.all(|other| other == Some(first)).then(|| format!("{first}{written}"))
    }
}
