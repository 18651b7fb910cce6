//! Judges what an operation would do to a file, whichever tool sent it.
//!
//! A patch, a diff, a replacement and a write all come down to passages of a file and the text that
//! takes their place. Each check looks at those for one kind of damage. A check is narrow: it wants
//! evidence in the old text, and its message tells a model that meant the edit how to go on.

mod binary;
mod closing_tags;
mod escapes;
mod listing;
mod masks;
mod stand_ins;
mod undecoded;

use std::borrow::Cow;
use std::cell::OnceCell;

use foldhash::HashSet;
use v4a_matcher::{Encoding, Language, MatchOptions};
use v4a_parser::{Hunk, LineKind, Replacement};

pub(crate) use self::escapes::garbled_ops;

/// A longer line is clipped in a message.
const LONGEST_QUOTE: usize = 120;

/// Why the result of an operation would be a damaged file.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Damage {
    /// The kind of damage.
    pub kind: DamageKind,
    /// What shows it, and how to go on.
    pub message: String,
}

/// The kinds of damage.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum DamageKind {
    /// A comment or a mask would take the place of real text.
    Placeholder,
    /// The new text was cut, escaped or wrapped on its way from the model.
    Garbled,
    /// Text would take the place of a binary file.
    Binary,
    /// A rewrite would drop characters of an unknown encoding.
    Undecoded,
}

/// What one operation does to one file.
pub(crate) struct Proposal<'a> {
    /// The file's bytes, unless it is new.
    old_bytes: Option<&'a [u8]>,
    old_text: OnceCell<String>,
    encoding: Option<Encoding>,
    language: Language,
    form: Form<'a>,
}

/// How the operation says what it changes.
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Hunks(&'a [Hunk<'a>]),
    Replacements(&'a [Replacement<'a>]),
    Insertion(&'a str),
    /// All the file's new text.
    Whole(&'a str),
}

/// Some lines of the file, and the lines that take their place.
struct Passage<'a> {
    old: Vec<&'a str>,
    new: Vec<&'a str>,
}

type Check = fn(&Proposal<'_>) -> Option<Damage>;

/// A binary file comes first, since the others would read it as text.
const CHECKS: [Check; 7] = [
    binary::check,
    undecoded::check,
    listing::check,
    stand_ins::check,
    masks::check,
    escapes::check,
    closing_tags::check,
];

/// Fails with the first damage that a check finds.
pub(crate) fn judge(
    old_bytes: Option<&[u8]>,
    form: Form<'_>,
    options: &MatchOptions,
) -> Result<(), Damage> {
    let proposal = Proposal {
        old_bytes,
        old_text: OnceCell::new(),
        encoding: options.encoding,
        language: options.language,
        form,
    };
    CHECKS.iter().find_map(|check| check(&proposal)).map_or(Ok(()), Err)
}

impl Proposal<'_> {
    /// The file's text. It is decoded only once a check has a suspicion, since the file may be large.
    fn old_text(&self) -> &str {
        let bytes = self.old_bytes.unwrap_or_default();
        self.old_text.get_or_init(|| Encoding::decode_file(bytes, self.encoding))
    }

    /// The new text, if it replaces a whole file of which the operation quotes nothing.
    fn rewrite(&self) -> Option<&str> {
        match self.form {
            Form::Whole(text) if self.old_bytes.is_some() => Some(text),
            _ => None,
        }
    }

    /// The passages that get a line for which `is_suspect` holds.
    fn passages_with(&self, is_suspect: impl Fn(&str) -> bool) -> Vec<Passage<'_>> {
        let has_suspect = |text: &str| text.lines().any(&is_suspect);
        match self.form {
            Form::Hunks(hunks) => {
                let suspects = hunks.iter().filter(|hunk| added_lines(hunk).any(&is_suspect));
                suspects.map(Passage::of_hunk).collect()
            }
            Form::Replacements(replacements) => {
                let suspects = replacements.iter().filter(|each| has_suspect(&each.new));
                suspects.map(|each| Passage::of_texts(&each.old, &each.new)).collect()
            }
            Form::Insertion(text) if has_suspect(text) => vec![Passage::of_texts("", text)],
            Form::Whole(text) if has_suspect(text) => {
                vec![Passage::of_texts(self.old_text(), text)]
            }
            Form::Insertion(_) | Form::Whole(_) => Vec::new(),
        }
    }
}

impl<'a> Passage<'a> {
    fn of_hunk(hunk: &'a Hunk<'_>) -> Self {
        Self { old: hunk.old_lines().collect(), new: hunk.new_lines().collect() }
    }

    fn of_texts(old: &'a str, new: &'a str) -> Self {
        Self { old: old.lines().collect(), new: new.lines().collect() }
    }

    /// The old lines that are not among the new ones, in order and without their indentation.
    fn lost_lines(&self) -> Vec<&'a str> {
        lines_not_in(&self.old, &self.new)
    }

    /// The new lines that are not among the old ones, likewise.
    fn gained_lines(&self) -> Vec<&'a str> {
        lines_not_in(&self.new, &self.old)
    }
}

fn lines_not_in<'a>(lines: &[&'a str], others: &[&str]) -> Vec<&'a str> {
    let others: HashSet<_> = others.iter().map(|line| line.trim()).collect();
    lines.iter().map(|line| line.trim()).filter(|line| !others.contains(line)).collect()
}

fn added_lines<'a>(hunk: &'a Hunk<'_>) -> impl Iterator<Item = &'a str> {
    hunk.lines.iter().filter(|line| line.kind == LineKind::Added).map(|line| &*line.text)
}

/// A brace or a blank line has none, and so proves nothing.
pub(crate) fn has_letters(line: &str) -> bool {
    line.contains(char::is_alphanumeric)
}

/// A line as a message quotes it.
fn quoted(line: &str) -> Cow<'_, str> {
    let line = line.trim();
    if line.len() <= LONGEST_QUOTE {
        return line.into();
    }
    format!("{}…", &line[..line.floor_char_boundary(LONGEST_QUOTE)]).into()
}
