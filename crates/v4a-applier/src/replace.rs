//! Replacing strings, and inserting at a line: the edits that are not hunks.
//!
//! An old text is first looked for [`exact`]ly. Only if it occurs nowhere is it [`repair`]ed.
//! Everything here works on the file's text as UTF-8. The file is decoded once before all of an
//! operation's replacements, and encoded once after them.

mod as_hunk;
mod depth;
mod endings;
mod error;
mod exact;
mod insert;
mod loose;
mod nearest;
mod repair;
mod several;
mod trail_bytes;

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use v4a_matcher::{Encoding, MatchOptions, Note};
use v4a_parser::{Order, Replacement};

pub use self::error::ReplaceError;
pub(crate) use self::insert::insert;
use crate::Content;
use crate::content::Splice;

const BOM: &[u8] = "\u{feff}".as_bytes();

/// A file after some replacements, or an insertion.
#[derive(Debug)]
pub(crate) struct Replaced {
    pub(crate) content: Content,
    /// The lines that hold new text, counted from 1.
    pub(crate) lines: Vec<Range<usize>>,
    /// The repairs that were made, if an old text did not occur exactly.
    pub(crate) notes: Vec<Note>,
}

/// Why an operation failed, and the index of the replacement that is to blame.
pub(crate) type Refused = (usize, ReplaceError);

/// Where one replacement goes in a text.
#[derive(Default)]
struct Located<'a> {
    /// In order, and apart.
    splices: Vec<Splice<'a>>,
    lines: Vec<LineChange>,
    notes: Vec<Note>,
}

/// Some lines of a text, and those that take their place. Both count from 1.
#[derive(Clone, Debug)]
struct LineChange {
    old: Range<usize>,
    new: Range<usize>,
}

impl Located<'_> {
    fn insertion(offset: usize, line: usize, text: Vec<u8>) -> Self {
        let count = text.find_iter(&[endings::line_end(&text)]).count().max(1);
        Self {
            splices: vec![Splice { range: offset..offset, text: text.into() }],
            lines: vec![LineChange { old: line..line, new: line..line + count }],
            notes: Vec::new(),
        }
    }

    fn into_owned(self) -> Located<'static> {
        let owned = |Splice { range, text }| Splice { range, text: Cow::Owned(text.into_owned()) };
        let splices = self.splices.into_iter().map(owned).collect();
        Located { splices, lines: self.lines, notes: self.notes }
    }

    fn applied_to(self, text: &Content) -> Replaced {
        let lines = self.lines.into_iter().map(|change| change.new).collect();
        Replaced { content: text.spliced(&self.splices), lines, notes: self.notes }
    }
}

pub(crate) fn replace(
    file: &Content,
    replacements: &[Replacement<'_>],
    order: Order,
    options: &MatchOptions,
) -> Result<Replaced, Refused> {
    let adds_non_ascii = replacements.iter().position(|each| !each.new.is_ascii());
    let added = adds_non_ascii.map_or("", |index| &replacements[index].new);
    let of_encoding = |error| (adds_non_ascii.unwrap_or(0), error);
    let text = Text::of(file, added, options.encoding).map_err(of_encoding)?;
    let replaced = several::replace(&text.content, replacements, order, options)?;
    text.encode(replaced).map_err(of_encoding)
}

/// Where one replacement goes in the text.
fn locate<'a>(
    text: &[u8],
    replacement: &'a Replacement<'_>,
    options: &MatchOptions,
    allowance: &mut several::Allowance,
) -> Result<Located<'a>, ReplaceError> {
    if replacement.old.is_empty() {
        if !matches!(text, [] | BOM) {
            return Err(ReplaceError::EmptyOld);
        }
        return Ok(Located::insertion(text.len(), 1, replacement.new.as_bytes().into()));
    }
    if let Some(located) = exact::locate(text, replacement, allowance)? {
        return Ok(located);
    }
    allowance.pay_for_repair(text.len())?;
    repair::locate(text, replacement, options, allowance)
}

/// A file's text as UTF-8, and the way back to the file's own encoding.
struct Text<'a> {
    content: Content,
    /// The file and the encoding that was named for it, if it had to be decoded.
    decoded_from: Option<(&'a Content, Option<Encoding>)>,
}

impl<'a> Text<'a> {
    fn of(file: &'a Content, added: &str, named: Option<Encoding>) -> Result<Self, ReplaceError> {
        Ok(match Encoding::text_to_edit(&file.bytes(), named, added)? {
            Some(text) => {
                Self { content: text.into_bytes().into(), decoded_from: Some((file, named)) }
            }
            None => Self { content: file.clone(), decoded_from: None },
        })
    }

    fn encode(&self, replaced: Replaced) -> Result<Replaced, ReplaceError> {
        let Some((file, named)) = self.decoded_from else { return Ok(replaced) };
        let text = replaced.content.bytes();
        let bytes = Encoding::encode_like(&text.to_str_lossy(), &file.bytes(), named)?;
        Ok(Replaced { content: bytes.into(), ..replaced })
    }
}
