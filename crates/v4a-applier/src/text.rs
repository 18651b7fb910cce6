//! Edits of one UTF-8 text that is in no file. They are judged as those of a file are.

use v4a_matcher::{Edit, MatchOptions};
use v4a_parser::{Hunk, Order, Replacement};

use crate::checks::{self, Form};
use crate::{ApplyOptions, Cause, Content, replace};

/// The edits that these hunks make in the text.
pub fn place_in_text(
    text: &[u8],
    hunks: &[Hunk<'_>],
    options: &ApplyOptions,
) -> Result<Vec<Edit>, Cause> {
    let matching = MatchOptions { encoding: None, ..options.matching.clone() };
    let placed = v4a_matcher::place(text, hunks, &matching)?;
    if options.protect_content {
        checks::judge(Some(text), Form::Hunks(hunks), &matching)?;
    }
    Ok(placed.edits)
}

/// The text after one replacement.
pub fn replace_in_text(text: &str, replacement: Replacement<'_>) -> Result<String, Cause> {
    let matching = MatchOptions::unique();
    let content = Content::from(text.as_bytes().to_vec());
    let replacements = [replacement];
    let replaced =
        replace::replace(&content, &replacements, Order::InSequence, &matching).map_err(
            |(earlier_edits, error)| Cause::Replace { earlier_edits, error: Box::new(error) },
        )?;
    checks::judge(Some(text.as_bytes()), Form::Replacements(&replacements), &matching)?;
    Ok(String::from_utf8_lossy(&replaced.content.bytes()).into())
}
