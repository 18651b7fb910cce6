//! Replacing a string, and inserting at a line: the edits that are not hunks.

mod as_hunk;
mod exact;

use std::ops::Range;

use bstr::ByteSlice;
use v4a_matcher::{Edit, Encoding, HunkError, MatchError, MatchOptions, Note};
use v4a_parser::Occurrences;

use crate::Content;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// Why a string was not replaced, or a text not inserted.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplaceError {
    /// The file cannot be edited as text.
    #[error(transparent)]
    Text(#[from] MatchError),
    /// The old text is not there. Its lines as a hunk tell why, if they could be tried.
    #[error("the old text was not found")]
    NotFound(Option<Box<HunkError>>),
    /// The old text stands more or less often than it should.
    #[error("the old text stands {found} times, not {expected}")]
    Count {
        /// How often it should.
        expected: usize,
        /// How often it does. Counting stops at [`ReplaceError::MOST_COUNTED`].
        found: usize,
        /// The lines of the first few.
        lines: Vec<usize>,
    },
    /// The old text is empty, and the file is not.
    #[error("the old text is empty, but the file has content")]
    EmptyOld,
    /// The file has only this many lines.
    #[error("the line is past the end of the file, which has {0}")]
    PastEnd(usize),
    /// The file would grow past this many bytes, or there are too many occurrences to keep.
    #[error("the result would be past the limit of {0} bytes or of 4 million replacements")]
    TooLarge(u64),
}

impl ReplaceError {
    /// Where one occurrence is wanted, more than this many are not counted.
    pub const MOST_COUNTED: usize = 1000;
}

/// Some lines of a file, and those that took their place. Both count from 1.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct LineChange {
    /// In the file before the operation. It is `0..0` if all the text was replaced.
    pub old: Range<usize>,
    /// In the file after it.
    pub new: Range<usize>,
}

/// A file after a replacement or an insertion.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replaced {
    /// Its bytes.
    pub content: Content,
    /// Where it changed.
    pub lines: Vec<LineChange>,
    /// The liberties taken, if the old text was not there exactly.
    pub notes: Vec<Note>,
}

/// Edits of a file's text as UTF-8.
#[derive(Default)]
struct Found {
    edits: Vec<Edit>,
    lines: Vec<LineChange>,
    notes: Vec<Note>,
}

/// Replaces `old` where it stands exactly. Only if it stands nowhere is its whitespace forgiven.
pub fn replace(
    file: &Content,
    (old, new): (&str, &str),
    occurrences: Occurrences,
    options: &MatchOptions,
    max_bytes: u64,
) -> Result<Replaced, ReplaceError> {
    edit_text(file, new, options.encoding, |text| {
        if old.is_empty() {
            let whole =
                if matches!(text, [] | BOM) { Ok(text.len()) } else { Err(ReplaceError::EmptyOld) };
            return whole.map(|at| inserted(at, 1, new.into()));
        }
        let found = exact::find(text, (old, new), occurrences, max_bytes)?;
        found.map_or_else(|| as_hunk::find(text, (old, new), occurrences, options), Ok)
    })
}

/// Inserts whole lines below line `after`, where 0 is the top.
pub(crate) fn insert(
    file: &Content,
    after: usize,
    new: &str,
    encoding: Option<Encoding>,
) -> Result<Replaced, ReplaceError> {
    edit_text(file, new, encoding, |text| {
        let lines =
            || text.strip_prefix(BOM).unwrap_or(text).split_inclusive(|it| *it == line_end(text));
        let below = lines().skip(after).map(<[u8]>::len).sum::<usize>();
        if lines().count() < after {
            return Err(ReplaceError::PastEnd(lines().count()));
        }
        let (at, new) = (text.len() - below, new.replace("\r\n", "\n"));
        let is_unterminated = after > 0 && text[at - 1] != line_end(text);
        let new = match new.strip_suffix('\n').unwrap_or(&new) {
            lines if is_unterminated => format!("\n{lines}"),
            lines => format!("{lines}\n"),
        };
        let new = new.replace('\n', ending_at(text, at.saturating_sub(1)));
        Ok(inserted(at, after + 1, new.into()))
    })
}

fn inserted(at: usize, line: usize, text: Vec<u8>) -> Found {
    let count = text.find_iter(&[line_end(&text)]).count().max(1);
    let lines = vec![LineChange { old: line..line, new: line..line + count }];
    Found { edits: vec![Edit { range: at..at, text }], lines, notes: Vec::new() }
}

/// Has `find` edit the file's text as UTF-8, and gives the result the file's own encoding.
fn edit_text(
    file: &Content,
    new: &str,
    named: Option<Encoding>,
    find: impl FnOnce(&[u8]) -> Result<Found, ReplaceError>,
) -> Result<Replaced, ReplaceError> {
    let bytes = file.bytes();
    let Some(text) = Encoding::text_to_edit(&bytes, named, new)? else {
        let Found { edits, lines, notes } = find(&bytes)?;
        return Ok(Replaced { content: file.edited(&edits), lines, notes });
    };
    let Found { edits, lines, notes } = find(text.as_bytes())?;
    let edited = Content::from(text.into_bytes()).edited(&edits);
    let content = Encoding::encode_like(&edited.bytes().to_str_lossy(), &bytes, named)?.into();
    Ok(Replaced { content, lines, notes })
}

/// The byte that ends each line. It is CR only in a text without any line feed.
fn line_end(text: &[u8]) -> u8 {
    if text.find_byte(b'\n').is_none() && text.find_byte(b'\r').is_some() { b'\r' } else { b'\n' }
}

/// The ending of the line at this offset, or of the one above if that has none.
fn ending_at(text: &[u8], at: usize) -> &'static str {
    let line_feed =
        text[at..].find_byte(b'\n').map(|it| at + it).or_else(|| text.rfind_byte(b'\n'));
    match line_feed {
        Some(at) if text[..at].ends_with(b"\r") => "\r\n",
        None if line_end(text) == b'\r' => "\r",
        _ => "\n",
    }
}
