//! Reads and prints the patch format that coding models write (`*** Begin Patch`).
//!
//! One line-by-line state machine serves both [`parse`], which borrows from its input, and
//! [`Stream`], which takes the text in pieces. The two therefore cannot disagree. This crate knows
//! nothing of files: a path is just text here.
//!
//! ```
//! use v4a_parser::{FileOp, ParseOptions, parse};
//!
//! let text = "*** Begin Patch\n*** Delete File: old.txt\n*** End Patch\n";
//! let patch = parse(text, &ParseOptions::strict())?;
//! assert_eq!(patch.ops, [FileOp::Delete { path: "old.txt".into() }]);
//! assert_eq!(patch.to_string(), text);
//! # Ok::<(), v4a_parser::ParseError>(())
//! ```

mod body;
mod envelope;
mod error;
mod marker;
mod options;
mod patch;
mod print;
mod stream;

use std::borrow::Cow;

pub use error::{ParseError, ParseErrorKind};
pub use options::ParseOptions;
pub use patch::{FileOp, Hunk, Line, LineKind, Patch, Repair, RepairKind};
pub use stream::Stream;

/// Parses a whole patch.
pub fn parse<'a>(text: &'a str, options: &ParseOptions) -> Result<Patch<'a>, ParseError> {
    options.check_size(text.len())?;
    let mut envelope = envelope::Envelope::new(options.clone());
    for line in lines(text) {
        envelope.feed(line, Cow::Borrowed);
    }
    envelope.finish()
}

/// Parses the body of one operation, which has no envelope and no line that names the file.
///
/// `op` is the operation with an empty body. Any marker that would start another operation, move
/// the file or end the patch early is an error, so the body can only ever affect that one file.
pub fn parse_body<'a>(
    op: FileOp<'a>,
    text: &'a str,
    options: &ParseOptions,
) -> Result<Patch<'a>, ParseError> {
    options.check_size(text.len())?;
    let mut body = body::Body::of_one(op, options.clone());
    // A closing marker is harmless as the last line, and models often write it.
    let text = match text.trim_end().strip_suffix(marker::END) {
        Some(rest) if rest.is_empty() || rest.ends_with('\n') => rest,
        _ => text,
    };
    let mut number = 0;
    for line in lines(text) {
        number += 1;
        body.feed(number, marker::without_cr(line), Cow::Borrowed)?;
    }
    body.close_op(number + 1, None)?;
    Ok(body.patch)
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let unterminated = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes()).chain(unterminated).map(move |end| {
        let line = &text[start..end];
        start = end + 1;
        line
    })
}
