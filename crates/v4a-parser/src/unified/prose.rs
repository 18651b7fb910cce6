//! The text around a unified diff that has no envelope.

use crate::marker::{END, fence, is_changed_line, opens_hunk, resembles_marker};
use crate::tool_output::opens_search_block;
use crate::{ParseError, ParseErrorKind as Kind, Unsupported};

const MOST_UNREAD: usize = 8;
const LONGEST_UNREAD: usize = 160;

#[derive(Debug, Default)]
pub(super) struct Prose {
    /// The fence or the heredoc's word that will close the diff.
    closer: Option<String>,
    /// Whether the text is from `git format-patch`, whose messages may hold anything.
    pub(super) is_mail: bool,
    /// The line that ended the last file's hunks. If more changes follow, it had lost its prefix.
    interruption: Option<(usize, String)>,
    /// A line by which `diff` tells of a change that it does not show as a unified diff.
    omission: Option<(Unsupported, usize, String)>,
    /// Whether the last file's counts were true. A list below it is then no part of it.
    follows_counted: bool,
    /// The first few lines, for a note on them.
    pub(super) unread: Vec<String>,
}

impl Prose {
    pub(super) fn is_fenced(&self) -> bool {
        self.closer.is_some()
    }

    pub(super) fn is_signature(&self, line: &str) -> bool {
        self.is_mail && line.trim_end() == "--"
    }

    /// Whether the line shows that the diff above it is complete.
    pub(super) fn closes(&self, line: &str) -> bool {
        let line = line.trim_end();
        line == END
            || match &self.closer {
                Some(closer) => {
                    line == closer || fence(line) == Some(line) && line.starts_with(closer)
                }
                None => fence(line) == Some(line),
            }
    }

    pub(super) fn interrupted_at(&mut self, number: usize, line: &str) {
        (self.interruption, self.follows_counted) = (Some((number, line.to_owned())), false);
    }

    pub(super) fn follow_counted_file(&mut self) {
        (self.interruption, self.follows_counted) = (None, true);
    }

    /// Takes a line outside any file's hunks. After a diff, none may look like a part of it.
    pub(super) fn feed(
        &mut self,
        number: usize,
        line: &str,
        follows_diff: bool,
    ) -> Result<(), ParseError> {
        self.is_mail |= line.starts_with("Subject: [PATCH");
        if opens_search_block(line) {
            return Err(Kind::SearchReplace(line.into()).at(number));
        }
        if self.unread.len() < MOST_UNREAD && !line.trim().is_empty() && fence(line).is_none() {
            self.unread.push(line[..line.floor_char_boundary(LONGEST_UNREAD)].to_owned());
        }
        if self.closer.is_some() && self.closes(line) {
            self.closer = None;
        } else if self.closer.is_none() {
            self.closer = fence(line).or_else(|| heredoc_word(line)).map(str::to_owned);
        }
        let is_omission = line.starts_with("Only in ") && line.contains(": ")
            || line.starts_with("File ") && line.contains(" while file ");
        let omitted = is_omission.then_some(Unsupported::Omitted);
        let is_older = !self.is_mail && opens_older_hunk(line);
        let what = omitted.or(is_older.then_some(Unsupported::OlderFormat));
        if let Some(what) = what.filter(|_| self.omission.is_none() || is_older) {
            self.omission = Some((what, number, line.into()));
        }
        if !follows_diff || line.trim_end() == END {
            return Ok(());
        }
        if resembles_marker(line) {
            return Err(Kind::OutsideEnvelope(line.into()).at(number));
        }
        let goes_on = self.interruption.as_ref().is_some_and(|(at, text)| {
            at + 1 == number && fence(text).is_none() && line.starts_with([' ', '+', '-'])
        });
        let is_list_item =
            self.follows_counted && line.starts_with("+ ") && !line.starts_with("+  ");
        let is_change =
            is_changed_line(line) && !is_list_item || line.starts_with("-- ") && line.len() > 3;
        if opens_hunk(line) || !self.is_mail && (goes_on || is_change) {
            let (number, line) = self.interruption.take().unwrap_or((number, line.into()));
            return Err(Kind::MissingPrefix { line, first: false }.at(number));
        }
        Ok(())
    }

    /// `Only in` is a notice only in the output of `diff -r`. Elsewhere it may start a sentence.
    pub(super) fn take_omission(&mut self, has_trees: bool) -> Option<ParseError> {
        let (what, number, line) = self.omission.take()?;
        (has_trees || what == Unsupported::OlderFormat)
            .then(|| Kind::Unsupported { what, line }.at(number))
    }
}

/// Whether the line is neither a sentence, a tag nor a shell's prompt.
pub(super) fn is_code(line: &str) -> bool {
    let is_sentence = line.starts_with(char::is_uppercase)
        && (line.trim_end().ends_with(['.', '!', ':']) || !line.contains(['=', ';', '{', '(']));
    !is_sentence && !line.starts_with(['<', '$'])
}

/// Whether the line opens a hunk of plain `diff` (`3,4c3`) or of `diff -c` (`*** 3,4 ****`).
fn opens_older_hunk(line: &str) -> bool {
    let is_range = |text: &str| text.split(',').all(|number| number.parse::<u32>().is_ok());
    let line = line.trim_end();
    line.split_once(['a', 'c', 'd']).is_some_and(|(old, new)| is_range(old) && is_range(new))
        // A commit's short name has seven characters or more.
        && (line.contains(',') || line.len() < 7)
        || line.strip_prefix("*** ").and_then(|it| it.strip_suffix(" ****")).is_some_and(is_range)
}

/// The word that ends the heredoc which this line opens.
fn heredoc_word(line: &str) -> Option<&str> {
    let word = line.split_once("<<")?.1.trim_start_matches(['-', ' ', '\'', '"']);
    let word = word.split(|c: char| !c.is_ascii_uppercase() && c != '_').next()?;
    (word.len() > 1).then_some(word)
}
