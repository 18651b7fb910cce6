//! Places a file's hunks in its bytes and yields byte-range edits, or says why it cannot.
//!
//! The file is never split into owned lines. A hunk is found through the places where its rarest
//! line occurs, and whatever lies between edits is not touched, so any line endings, a BOM and
//! bytes that are not UTF-8 all survive. This crate knows no paths and does no I/O.
//!
//! ```
//! use v4a_matcher::{MatchOptions, place};
//! use v4a_parser::{Hunk, Line, LineKind};
//!
//! let hunk = Hunk::new(vec![
//!     Line { kind: LineKind::Removed, text: "two".into() },
//!     Line { kind: LineKind::Added, text: "2".into() },
//! ]);
//! let file = b"one\r\ntwo\r\n";
//! let placed = place(file, &[hunk], &MatchOptions::unique())?;
//! assert_eq!(placed.apply(file), b"one\r\n2\r\n");
//! # Ok::<(), v4a_matcher::MatchError>(())
//! ```

mod advice;
mod cost;
mod decide;
mod error;
mod garbling;
mod language;
mod literal;
mod locate;
mod options;
mod placed;
mod rewrite;
mod text;
mod unique;

use v4a_parser::Hunk;

pub use error::{
    Candidate, Difference, FileLine, HunkError, HunkErrorKind, MatchError, SearchLimit,
};
pub use garbling::Garbling;
pub use language::{Language, is_dots};
pub use options::MatchOptions;
pub use placed::{Note, Placed, Placement};
pub use text::{Edit, Encoding, Tier, plain_character};

use crate::advice::ungarble;
use crate::cost::Slips;
use crate::locate::{Aligner, Place, tier_at};
use crate::text::{Budget, Searcher, Text};

/// Places all the hunks of one file.
pub fn place(
    file: &[u8],
    hunks: &[Hunk<'_>],
    options: &MatchOptions,
) -> Result<Placed, MatchError> {
    if let Some(encoding) = Encoding::of_file(file, options.encoding)? {
        return encoding.edit(file, |text| place_in_text(text, hunks, options), |it| &mut it.edits);
    }
    let only_inserts = |hunk: &Hunk<'_>| hunk.old_lines().all(|line| line.trim().is_empty());
    text::refuse_binary(file, options.unique, || hunks.iter().any(only_inserts))?;
    // Validating a large file costs as much as searching it, so it is done only when it matters.
    let is_foreign = || std::str::from_utf8(file).is_err();
    // A patch that quotes the BOM treats it as part of line 1, and so may remove it.
    let quotes_bom = hunks.iter().any(|hunk| {
        let headers = hunk.headers.iter().map(|header| &**header);
        headers.chain(hunk.old_lines().take(1)).any(|line| line.starts_with('\u{feff}'))
    });
    let text = Text::new(file, !quotes_bom);
    let literal = options.unique.then(|| literal::place(file, hunks)).flatten();
    let literal =
        literal.map(|hunks| Ok(Placed { edits: rewrite::combined(&text, options, &hunks), hunks }));
    match literal.unwrap_or_else(|| place_in_text(&text, hunks, options)) {
        Ok(placed) if placed.edits.iter().any(|edit| !edit.text.is_ascii()) && is_foreign() => {
            Err(MatchError::NotUtf8)
        }
        Err(MatchError::Hunks(errors)) => {
            let mut failed = errors.iter().filter(|error| error.kind.is_not_found());
            let quotes_non_ascii =
                |error: &HunkError| hunks[error.hunk].old_lines().any(|line| !line.is_ascii());
            if failed.any(quotes_non_ascii) && is_foreign() {
                Err(MatchError::NotUtf8)
            } else {
                Err(MatchError::Hunks(errors))
            }
        }
        other => other,
    }
}

impl Placed {
    /// The edits of some of the hunks that [`place`] has placed in this file. Nothing is searched
    /// again, so each hunk writes just what it would have written among the others.
    pub fn of(
        file: &[u8],
        hunks: Vec<Placement>,
        options: &MatchOptions,
    ) -> Result<Self, MatchError> {
        let combine =
            |text: &Text<'_>| Ok(Self { edits: rewrite::combined(text, options, &hunks), hunks });
        match Encoding::of_file(file, options.encoding)? {
            Some(encoding) => encoding.edit(file, combine, |it| &mut it.edits),
            None => combine(&Text::new(file, true)),
        }
    }
}

/// Places the hunks as they are written, or else as they were meant before they were garbled.
fn place_in_text(
    text: &Text<'_>,
    hunks: &[Hunk<'_>],
    options: &MatchOptions,
) -> Result<Placed, MatchError> {
    let as_written = place_as_written(text, hunks, options);
    let is_in_doubt = match &as_written {
        Ok(placed) => placed
            .hunks
            .iter()
            .flat_map(|hunk| &hunk.notes)
            .any(|note| matches!(note, Note::Misquoted(_))),
        Err(_) => options.unique,
    };
    if !is_in_doubt {
        return as_written.map_err(MatchError::Hunks);
    }
    let result = match ungarble::hunks(text, hunks).map_err(MatchError::Hunks)? {
        Some(meant) => place_as_written(text, &meant.hunks, options).map(|mut placed| {
            meant
                .undone
                .iter()
                .for_each(|at| placed.hunks[*at].notes.push(Note::Ungarbled(meant.garbling)));
            placed
        }),
        None => as_written.map_err(|mut errors| {
            ungarble::explain(text, hunks, &mut errors);
            errors
        }),
    };
    result.map_err(MatchError::Hunks)
}

fn place_as_written(
    text: &Text<'_>,
    hunks: &[Hunk<'_>],
    options: &MatchOptions,
) -> Result<Placed, Vec<HunkError>> {
    let searcher = Searcher::new(text, hunks);
    let quoted = hunks.iter().flat_map(|hunk| &hunk.lines).map(|line| line.text.len() + 1);
    let budget = Budget::for_input(text.end() + quoted.sum::<usize>());
    let aligner = Aligner::new(&searcher, options, &budget, Slips::NONE);
    let as_written = |(hunk, place): (&Hunk<'_>, Place<'_>)| {
        let (start, lines) = (place.span.start, place.lines(hunk));
        rewrite::placement(text, options, hunk, (start, tier_at(text, start, lines)), lines)
    };
    let placements = if options.unique {
        unique::place(&aligner, hunks)
    } else {
        let places = locate::first_matches(&searcher, hunks, options.loosest());
        places
            .map(|places| hunks.iter().zip(places).map(as_written).collect())
            .map_err(|it| vec![it])
    };
    let hunks = placements.map_err(|refusals| advice::errors(&aligner, hunks, refusals))?;
    Ok(Placed { edits: rewrite::combined(text, options, &hunks), hunks })
}
