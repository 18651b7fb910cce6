//! The state machine that finds the envelope and hands its lines to [`Body`].
//!
//! A fault in the envelope outranks one in the body, so a body's error waits until the end.

use std::borrow::Cow;

use crate::ParseErrorKind as Kind;
use crate::body::Body;
use crate::commit_message::Commit;
use crate::marker::{BEGIN, END, is_changed_line, opens_hunk, resembles_marker, without_cr};
use crate::tool_output::opens_search_block;
use crate::unified::Unified;
use crate::{ParseError, ParseOptions, Patch, RepairKind, symptom};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum State {
    Before,
    /// After `<<EOF`.
    Wrapper,
    Inside,
    After,
    /// The text is a unified diff without an envelope.
    Diff,
    /// The text does not start as a patch, and nothing later can change that.
    NoPatch,
}

#[derive(Debug)]
pub(crate) struct Envelope<'a> {
    pub(crate) body: Body<'a>,
    unified: Unified<'a>,
    /// The lines of a commit that git has printed, until its end.
    commit: Option<Commit>,
    state: State,
    number: usize,
    error: Option<ParseError>,
    /// The first line that would explain an error.
    symptom: Option<ParseError>,
    /// An indented End marker inside an Update, and the lines since. It is context unless the
    /// patch ends there, which only later lines can tell.
    held: Vec<String>,
    tail: Tail,
    wrapped: bool,
    /// A `cd` line seen outside the envelope, with its number.
    cd: Option<(usize, String)>,
}

/// What is known of the last line that is not blank.
#[derive(Clone, Copy, Debug, Default)]
struct Tail {
    number: usize,
    is_end: bool,
    closes_heredoc: bool,
    follows_end: bool,
}

impl<'a> Envelope<'a> {
    pub(crate) fn new(options: ParseOptions) -> Self {
        Self {
            body: Body::new(options),
            unified: Unified::bare(),
            commit: None,
            state: State::Before,
            number: 0,
            error: None,
            symptom: None,
            held: Vec::new(),
            tail: Tail::default(),
            wrapped: false,
            cd: None,
        }
    }

    fn repairs(&self) -> bool {
        self.body.options.repairs
    }

    /// Takes one line without its line feed.
    pub(crate) fn feed<'l>(&mut self, raw: &'l str, keep: impl Fn(&'l str) -> Cow<'a, str>) {
        if matches!(self.state, State::Before | State::Diff) && self.body.options.repairs {
            if let Some(next) = Commit::at(raw)
                && !self.commit.as_ref().is_some_and(|commit| commit.may_quote(&next))
            {
                self.end_commit();
                self.commit = Some(next);
            }
            if let Some(commit) = &mut self.commit {
                return commit.push(raw);
            }
        }
        self.line(raw, keep);
    }

    /// Reads the held lines of a commit, but not its message.
    fn end_commit(&mut self) {
        let Some(commit) = self.commit.take() else { return };
        if commit.is_mail {
            self.unified.start_mail();
        }
        if let Some(index) = commit.line_after_quoted_diff() {
            self.error.get_or_insert(Kind::DiffInMessage.at(self.number + index + 1));
        }
        if let Some(index) = commit.start_of_attachment() {
            self.error.get_or_insert(Kind::Attachment.at(self.number + index + 1));
        }
        for line in commit.lines() {
            if line.is_none() {
                self.body.repaired(RepairKind::Surroundings, self.number + 1);
            }
            self.line(line.unwrap_or_default(), |part| Cow::Owned(part.to_owned()));
        }
    }

    fn line<'l>(&mut self, raw: &'l str, keep: impl Fn(&'l str) -> Cow<'a, str>) {
        self.number += 1;
        let line = without_cr(raw);
        // Most lines can only be a hunk's, and need none of the checks below.
        if self.is_amid_hunks() && is_only_hunk_line(line) && self.body.hunk_line(line, &keep) {
            self.tail = Tail { number: self.number, ..Tail::default() };
            return;
        }
        let trimmed = raw.trim();
        let previous = self.tail;
        if !trimmed.is_empty() {
            self.tail = Tail {
                number: self.number,
                is_end: self.is_marker(trimmed, END),
                closes_heredoc: trimmed.ends_with("EOF"),
                follows_end: previous.is_end && previous.number + 1 == self.number,
            };
        }
        if self.repairs() && self.symptom.is_none() && self.error.is_none() {
            let in_prose = || symptom::of_prose(line).filter(|_| self.state == State::Before);
            self.symptom =
                symptom::of_line(line).or_else(in_prose).map(|kind| kind.at(self.number));
        }
        if !self.held.is_empty() {
            if trimmed.is_empty() || self.wrapped && self.tail.closes_heredoc && previous.is_end {
                return self.held.push(raw.to_owned());
            }
            let continues = line.starts_with([' ', '+', '-', '@'])
                || line.starts_with('*') && !self.is_marker(trimmed, BEGIN);
            if self.repairs() && !continues {
                self.end_at_held(self.number);
            } else {
                self.release_held();
            }
        }
        match self.state {
            State::Inside => self.inside(raw, trimmed, keep),
            State::Diff => self.body_line(self.number, raw, keep),
            State::Before if self.body.options.repairs => {
                if !self.bare_diff(raw, keep) {
                    if self.repairs() {
                        self.outside(trimmed, previous)
                    } else {
                        self.opening(raw, trimmed)
                    }
                }
            }
            State::Before | State::After if self.repairs() => self.outside(trimmed, previous),
            State::Before | State::Wrapper => self.opening(raw, trimmed),
            State::After => self.trailing(trimmed, previous),
            State::NoPatch => {}
        }
    }

    pub(crate) fn finish(mut self) -> Result<Patch<'a>, ParseError> {
        self.end_commit();
        if !self.held.is_empty() {
            self.end_at_held(self.number + 1);
        }
        if self.state == State::Diff || self.state == State::Before && self.unified.is_busy() {
            self.end_operations(self.number + 1, false);
            if self.unified.has_files() {
                self.state = State::Diff;
            }
        }
        let symptom = self.symptom.take();
        self.result().map_err(|error| {
            let explains = |symptom: &ParseError| {
                symptom.line == error.line
                    || matches!(
                        error.kind,
                        Kind::MissingBegin
                            | Kind::MissingEnd
                            | Kind::OutsideEnvelope(_)
                            | Kind::EmptyHunk(_)
                    )
            };
            symptom.filter(explains).unwrap_or(error)
        })
    }

    fn result(self) -> Result<Patch<'a>, ParseError> {
        if self.state == State::Diff {
            return self.error.map_or(Ok(self.body.patch), Err);
        }
        let missing_begin = Err(Kind::MissingBegin.at(1));
        let missing_end = Err(Kind::MissingEnd.at(self.tail.number.max(1)));
        if self.repairs() {
            return match (self.error, self.state) {
                // A closing fence or a broken last line is only a symptom of the cut.
                (_, State::Inside) => missing_end,
                (Some(error), _) => Err(error),
                (None, State::After) => Ok(self.body.patch),
                (None, _) => missing_begin,
            };
        }
        let closed = match self.state {
            State::Before => false,
            State::Wrapper | State::NoPatch => return missing_begin,
            _ if !self.wrapped => self.tail.is_end,
            _ if self.tail.closes_heredoc && self.tail.number > 2 => self.tail.follows_end,
            _ => return missing_begin,
        };
        if closed { self.error.map_or(Ok(self.body.patch), Err) } else { missing_end }
    }

    fn is_amid_hunks(&self) -> bool {
        self.state == State::Inside
            && self.error.is_none()
            && self.held.is_empty()
            && !self.unified.is_busy()
    }

    fn is_marker(&self, trimmed: &str, marker: &str) -> bool {
        trimmed.strip_prefix(marker).is_some_and(|rest| {
            rest.is_empty() || self.repairs() && rest.trim_start().bytes().all(|byte| byte == b'*')
        })
    }

    fn fail(&mut self, error: ParseError) {
        self.error.get_or_insert(error);
    }

    /// Takes a line before any envelope, and returns whether it may be part of a unified diff.
    fn bare_diff<'l>(&mut self, raw: &'l str, keep: impl Fn(&'l str) -> Cow<'a, str>) -> bool {
        let raw = raw.trim_start_matches('\u{feff}');
        if self.is_marker(raw.trim(), BEGIN) {
            if let Some(error) = self.unified.pending_change(&mut self.body, self.number) {
                self.fail(error);
            } else if self.unified.is_busy() {
                self.body.repaired(RepairKind::Surroundings, self.number - 1);
            }
            return false;
        }
        self.body_line(self.number, raw, keep);
        if self.unified.has_files() {
            self.state = State::Diff;
        }
        self.unified.is_busy() || self.unified.has_files()
    }

    fn open(&mut self) {
        self.body.open_envelope();
        (self.state, self.unified) = (State::Inside, Unified::default());
    }

    fn opening(&mut self, raw: &str, trimmed: &str) {
        let at_start = self.state == State::Before;
        let opener = raw.strip_suffix('\r').unwrap_or(raw).trim_start();
        if trimmed == BEGIN {
            self.open();
            (self.number, self.tail.number) = (1, 1);
        } else if at_start
            && self.body.options.unwrap_heredoc
            && matches!(opener, "<<EOF" | "<<'EOF'" | "<<\"EOF\"")
        {
            (self.state, self.wrapped) = (State::Wrapper, true);
        } else if !(at_start && trimmed.is_empty()) {
            self.state = State::NoPatch;
        }
    }

    fn inside<'l>(&mut self, raw: &'l str, trimmed: &str, keep: impl Fn(&'l str) -> Cow<'a, str>) {
        let line = without_cr(raw);
        if !self.is_marker(trimmed, END) {
            if self.repairs() && self.is_marker(line.trim_end(), BEGIN) {
                return self.fail(Kind::MissingEnd.at(self.number));
            }
            return self.body_line(self.number, raw, keep);
        }
        if self.body.in_update() && !line.starts_with('*') {
            return self.held.push(raw.to_owned());
        }
        if trimmed != END {
            self.body.repaired(RepairKind::StarredMarker, self.number);
        }
        self.end(self.number);
    }

    fn body_line<'l>(
        &mut self,
        number: usize,
        raw: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) {
        if self.error.is_none() {
            self.error = self.unified.feed(&mut self.body, number, raw, keep).err();
        }
    }

    fn end(&mut self, number: usize) {
        self.state = State::After;
        self.end_operations(number, true);
    }

    fn end_operations(&mut self, next: usize, is_closed: bool) {
        if self.error.is_none() {
            let ended = self.unified.finish(&mut self.body, next, is_closed);
            self.error = ended.and_then(|()| self.body.close_op(next, None)).err();
        }
    }

    /// `next` is the number of the line after the held ones.
    fn end_at_held(&mut self, next: usize) {
        let held = std::mem::take(&mut self.held);
        self.end(next - held.len());
    }

    fn release_held(&mut self) {
        let held = std::mem::take(&mut self.held);
        for (number, line) in (self.number - held.len()..).zip(&held) {
            self.body_line(number, line, |part| Cow::Owned(part.to_owned()));
        }
    }

    /// Without repairs, only the End marker again and the heredoc's terminator may follow the end.
    fn trailing(&mut self, trimmed: &str, previous: Tail) {
        let terminator = self.wrapped && self.tail.closes_heredoc;
        if !trimmed.is_empty() && !(previous.is_end && (self.tail.is_end || terminator)) {
            self.fail(Kind::MissingEnd.at(self.number));
        }
    }

    /// With repairs, anything may be outside an envelope unless skipping it could lose an edit.
    fn outside(&mut self, trimmed: &str, previous: Tail) {
        let text = trimmed.trim_start_matches('\u{feff}').trim_start();
        if self.is_marker(text, BEGIN) {
            if self.state == State::After {
                self.body.repaired(RepairKind::SeveralEnvelopes, self.number);
            }
            if text != BEGIN {
                self.body.repaired(RepairKind::StarredMarker, self.number);
            }
            if text != trimmed {
                self.body.repaired(RepairKind::Surroundings, self.number);
            }
            return self.open();
        }
        if trimmed.is_empty() || self.tail.is_end && previous.is_end {
            return;
        }
        if opens_search_block(text) {
            return self.fail(Kind::SearchReplace(text.into()).at(self.number));
        }
        let is_cut_marker = text.len() > "*** ".len() && BEGIN.starts_with(text);
        let is_hunk_line = previous.is_end && is_changed_line(text)
            || self.state == State::After && text.starts_with("diff --git ");
        if resembles_marker(text) || opens_hunk(text) || is_cut_marker || is_hunk_line {
            return self.fail(Kind::OutsideEnvelope(text.into()).at(self.number));
        }
        let changes_directory =
            |part: &str| ["cd ", "pushd "].iter().any(|name| part.trim_start().starts_with(name));
        if text.split(['&', ';', '$', '(', '"', '\'']).any(changes_directory) {
            self.cd = Some((self.number, text.to_owned()));
        }
        if text.contains("<<")
            && let Some((number, line)) = self.cd.take()
        {
            return self.fail(Kind::ChangesDirectory(line).at(number));
        }
        self.body.repaired(RepairKind::Surroundings, self.number);
    }
}

/// Whether the line has a prefix, and is neither blank, a marker, a heredoc's end nor a diff's header.
fn is_only_hunk_line(line: &str) -> bool {
    matches!(line.as_bytes(), [b' ' | b'+' | b'-', .., last] if last.is_ascii_graphic())
        && !["EOF", "Patch", "*"].iter().any(|end| line.ends_with(end))
        && !line.starts_with("---")
        && !line.starts_with("+++")
}
