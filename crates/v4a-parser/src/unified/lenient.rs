//! Reads a diff as a model writes it, or a tool other than git.
//!
//! A header either starts an operation, as a marker would, or repeats the marker above it. The hunks
//! below it are ordinary hunks with numbered headers.

use std::borrow::Cow;

use super::header::{self, Header, HeaderLine};
use super::names::{self, Name};
use super::prose::{self, Prose};
use super::section::{self, Section};
use crate::body::{Body, operation};
use crate::marker::{END_OF_FILE, resembles_marker, without_cr};
use crate::{FileOp, ParseError, ParseErrorKind as Kind, RepairKind, UNNAMED_FILE, Unsupported};

#[derive(Debug, Default)]
pub(super) struct Lenient {
    /// The text has no envelope, so lines outside the diff are skipped.
    pub(super) prose: Option<Prose>,
    /// `--- x`, and then `+++ y`. What follows tells whether they are a header or changed lines.
    held: Vec<String>,
    header: Option<Header>,
    section: Option<Section>,
    /// Whether any file so far came from a diff, and any from `diff -r`.
    pub(super) has_files: bool,
    has_trees: bool,
    /// The last line of the last file, if more should have followed.
    cut_off: Option<usize>,
    /// The error for a file that svn or hg has named, unless its hunks follow.
    announced: Option<ParseError>,
}

impl Lenient {
    /// A reader for text that has no envelope.
    pub(super) fn bare() -> Self {
        Self { prose: Some(Prose::default()), ..Self::default() }
    }

    /// Whether the last line may be part of a diff.
    pub(super) fn is_busy(&self) -> bool {
        !self.held.is_empty() || self.header.is_some() || self.section.is_some()
    }

    pub(super) fn pending_change(&self, number: usize) -> Option<ParseError> {
        let rename = self.header.as_ref().filter(|header| header.renames().is_some());
        rename
            .map(|it| Kind::OutsideEnvelope(it.first_line.clone()).at(number))
            .or(self.announced.clone())
    }

    /// Ends the file above git's header at line `number`. Returns whether that header starts a file
    /// of its own, and does not repeat a marker.
    pub(super) fn end_file(
        &mut self,
        body: &mut Body<'_>,
        number: usize,
        line: &str,
    ) -> Result<bool, ParseError> {
        if !body.options.repairs || body.is_single() {
            return Ok(false);
        }
        self.settle_held(body, number, line)?;
        if self.header.as_ref().is_some_and(Header::has_names) {
            self.open(body, number)?;
        }
        self.end_section(body, number)?;
        let is_marked =
            self.fresh_op(body).is_some() || self.is_in_marked_add(body) && !body.is_from_diff();
        Ok(self.header.is_none() && !is_marked)
    }

    /// Takes note of a file that the other reader has read.
    pub(super) fn follow_counted_file(&mut self) {
        (self.has_files, self.cut_off) = (true, None);
        self.prose.iter_mut().for_each(Prose::follow_counted_file);
    }

    fn announce(&mut self, number: usize, line: &str) -> Result<(), ParseError> {
        let error = Kind::Unsupported { what: Unsupported::NoHunks, line: line.into() }.at(number);
        self.announced.replace(error).map_or(Ok(()), Err)
    }

    /// Takes one line without its line feed.
    pub(super) fn feed<'l, 'a>(
        &mut self,
        body: &mut Body<'a>,
        number: usize,
        raw: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), ParseError> {
        let line = without_cr(raw);
        let is_plain = !self.is_busy() && self.prose.is_none() && line.starts_with([' ', '*', '@']);
        if is_plain || !body.options.repairs {
            return body.feed(number, line, keep);
        }
        if self.held.len() == 1 && line.starts_with("+++ ") {
            self.held.push(raw.to_owned());
            return Ok(());
        }
        self.settle_held(body, number, line)?;
        if line.starts_with("--- ") {
            self.held.push(raw.to_owned());
        } else if let Some(taken) = self.header_line(body, line) {
            if line.starts_with("Index:") && self.prose.is_some()
                || ["diff ", "Index:"].iter().any(|start| line.starts_with(start))
                    && self.header.as_ref().is_some_and(Header::has_names)
            {
                self.open(body, number)?;
            }
            if header::is_from_hg(line) {
                self.announce(number, line)?;
            }
            self.header(body, number, line)?.take(taken).map_err(|kind| kind.at(number))?;
        } else if let Some(name) = line.strip_prefix("+++ ").and_then(|it| self.lone_name(body, it))
        {
            self.header(body, number, line)?.new = Some(name);
        } else if let Some(header) =
            self.header.as_ref().filter(|_| line.bytes().all(|it| it == b'='))
        {
            if header.first_line.starts_with("Index: ")
                && header.number + 1 == number
                && !line.is_empty()
            {
                self.announce(header.number, &header.first_line.clone())?;
            }
        } else {
            return self.other_line(body, number, raw, keep);
        }
        Ok(())
    }

    /// Ends the text or the envelope before line `next`. `is_closed` says that nothing is missing.
    pub(super) fn finish(
        &mut self,
        body: &mut Body<'_>,
        next: usize,
        is_closed: bool,
    ) -> Result<(), ParseError> {
        self.settle_held(body, next, "")?;
        self.open(body, next)?;
        self.end_section(body, next)?;
        self.announced.take().map_or(Ok(()), Err)?;
        let omission = self.prose.as_mut().and_then(|prose| prose.take_omission(self.has_trees));
        if let Some(prose) = self.prose.as_mut().filter(|_| self.has_trees) {
            body.patch.unread_lines = std::mem::take(&mut prose.unread);
        }
        match (self.cut_off.take(), omission) {
            (Some(number), _) if !is_closed => Err(Kind::CutOffDiff.at(number)),
            (_, Some(omission)) => Err(omission),
            _ => Ok(()),
        }
    }

    /// The open operation, if a marker started it and it has no lines yet.
    fn fresh_op<'b, 'a>(&self, body: &'b Body<'a>) -> Option<&'b FileOp<'a>> {
        body.open_op().filter(|_| {
            body.options.repairs
                && !body.is_from_diff()
                && self.section.is_none()
                && !body.has_lines()
        })
    }

    fn is_in_marked_add(&self, body: &Body<'_>) -> bool {
        self.section.is_none() && matches!(body.open_op(), Some(FileOp::Add { .. }))
    }

    fn header_line<'l>(&self, body: &Body<'_>, line: &'l str) -> Option<HeaderLine<'l>> {
        if !line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            return None;
        }
        HeaderLine::of(line).filter(|found| match found {
            // Anywhere else it may be code, such as `index = 0`.
            HeaderLine::MadeUpIndex(_) => {
                self.header.as_ref().is_some_and(|it| it.is_from_git() && it.new.is_none())
            }
            _ if self.header.is_some() => true,
            // In an Add, a line may only have lost its `+`.
            _ if self.is_in_marked_add(body) => found.is_unmistakable(),
            HeaderLine::Git(_) | HeaderLine::Command => true,
            _ if found.stands_alone(line) => true,
            _ => self.fresh_op(body).is_some(),
        })
    }

    /// The name in a `---` or `+++` line that lacks its partner. `--- q.sql` removes a comment, so
    /// only git's own spelling of the operation's file counts.
    fn lone_name(&self, body: &Body<'_>, text: &str) -> Option<Name> {
        let op = self.fresh_op(body).filter(|_| !body.has_hunk())?;
        let name = Name::parse(text);
        let is_own = |path: &str| {
            names::without_git_prefix(path) != path && names::agree(path, op.path())
                || matches!(op, FileOp::Add { .. }) && path == op.path()
        };
        name.named().is_none_or(is_own).then_some(name)
    }

    /// The header so far, or a new one that starts at this line.
    fn header(
        &mut self,
        body: &mut Body<'_>,
        number: usize,
        line: &str,
    ) -> Result<&mut Header, ParseError> {
        if self.header.is_none() {
            self.end_section(body, number)?;
        }
        Ok(self.header.get_or_insert_with(|| Header::at(number, line)))
    }

    /// Decides what the held lines are, now that line `number` is `next`.
    fn settle_held(
        &mut self,
        body: &mut Body<'_>,
        number: usize,
        next: &str,
    ) -> Result<(), ParseError> {
        if self.held.is_empty() {
            return Ok(());
        }
        let held = std::mem::take(&mut self.held);
        let (first, line) = (number - held.len(), without_cr(&held[0]));
        match held.get(1).map(|new| [Name::parse(&line[4..]), Name::parse(&new[4..])]) {
            Some([old, new]) if self.is_header(body, [&old, &new], next) => {
                if self.header.as_ref().is_some_and(|header| !header.continues_with([&old, &new])) {
                    self.open(body, first)?;
                }
                let header = self.header(body, first, line)?;
                (header.old, header.new) = (Some(old), Some(new));
                return Ok(());
            }
            None if let Some(name) = self.lone_name(body, &line[4..]) => {
                self.header(body, first, line)?.old = Some(name);
                return Ok(());
            }
            _ => {}
        }
        (first..).zip(&held).try_for_each(|(number, raw)| {
            self.other_line(body, number, raw, |part| Cow::Owned(part.to_owned()))
        })
    }

    /// `--- x` and `+++ y` may as well remove `-- x` and add `++ y`.
    fn is_header(&self, body: &Body<'_>, [old, new]: [&Name; 2], next: &str) -> bool {
        let is_one_file = old.is_absent
            || new.is_absent
            || old.is_dated && new.is_dated
            || names::one_file(&old.path, &new.path).is_some();
        let opens_hunk = next.starts_with("@@");
        let Some(op) = body.open_op().filter(|_| self.header.is_none()) else { return true };
        match (&self.section, op) {
            (_, FileOp::Add { .. } | FileOp::Delete { .. }) => is_one_file || opens_hunk,
            (Some(section), _) if is_one_file => {
                section.wants(0)
                    || (opens_hunk || new.is_absent) && !(section.wants(1) && section.has_command)
            }
            (Some(section), _) => opens_hunk && !section.wants(1) && !section.has_command,
            (None, FileOp::Update { hunks, .. })
                if opens_hunk && hunks.last().is_some_and(section::lacks_one_line) =>
            {
                false
            }
            (None, _) if self.fresh_op(body).is_some() => {
                let is_own =
                    |name: &Name| name.named().is_some_and(|it| names::agree(it, op.path()));
                // Below `@@`, names that the marker cannot account for are changed lines.
                let may_name =
                    is_one_file || opens_hunk || op.move_to().is_some() || !body.has_hunk();
                may_name && (is_own(old) || is_own(new))
                    || op.path() == UNNAMED_FILE && is_one_file
                    || opens_hunk && (is_one_file || !body.has_hunk() && op.path() == UNNAMED_FILE)
            }
            (None, _) => is_one_file && opens_hunk,
        }
    }

    /// Takes a line that belongs to no header.
    fn other_line<'l, 'a>(
        &mut self,
        body: &mut Body<'a>,
        number: usize,
        raw: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), ParseError> {
        let line = without_cr(raw);
        let marked = operation(line.trim_end(), Cow::Borrowed).filter(|_| self.prose.is_none());
        if marked
            .as_ref()
            .zip(self.header.as_ref())
            .is_some_and(|(op, header)| header.has_names() && header.is_about(op))
        {
            body.feed(number, line, keep)?;
            return self.open(body, number);
        }
        self.open(body, number)?;
        let Some(section) = &mut self.section else {
            return match &mut self.prose {
                Some(prose) => {
                    if self.has_files && !line.trim().is_empty() {
                        body.repaired(RepairKind::Surroundings, number);
                    }
                    prose.feed(number, line, self.has_files)
                }
                None => body.feed(number, line, keep),
            };
        };
        let is_signature =
            self.prose.as_ref().is_some_and(|prose| prose.is_signature(line)) && section.wants(0);
        let is_hunk_line = line.is_empty()
            || line.starts_with([' ', '+', '-'])
            || line.starts_with("@@")
            || line.starts_with("\\ ");
        if is_hunk_line && !is_signature {
            return section.feed(body, number, raw, keep);
        }
        // Counts are often wrong, so code right below an added line has more likely lost its `+`.
        let is_complete = section.wants(0) && !(section.is_mid_change && prose::is_code(line));
        let is_apart = section.follows_empty_line() || is_complete || !body.has_lines();
        let Some(prose) = self.prose.as_mut().filter(|_| line.trim_end() != END_OF_FILE) else {
            self.end_section(body, number)?;
            return body.feed(number, line, keep);
        };
        let closes = is_signature || prose.closes(line);
        if !closes && !resembles_marker(line) && (prose.is_fenced() || !is_apart) {
            return Err(Kind::MissingPrefix { line: line.into(), first: false }.at(number));
        }
        if section.is_counted_and_apart() {
            prose.follow_counted_file();
        } else {
            prose.interrupted_at(number, line);
        }
        prose.feed(number, line, true)?;
        body.repaired(RepairKind::Surroundings, number);
        self.end_section(body, number)?;
        self.cut_off.take_if(|_| closes);
        body.close_op(number, None)
    }

    fn end_section(&mut self, body: &mut Body<'_>, next: usize) -> Result<(), ParseError> {
        if let Some(section) = self.section.take() {
            self.cut_off = section.end(body, next)?.then_some(next - 1);
        }
        Ok(())
    }

    /// Acts on the header so far, which ends before line `next`.
    fn open(&mut self, body: &mut Body<'_>, next: usize) -> Result<(), ParseError> {
        let Some(header) = self.header.take() else { return Ok(()) };
        let (number, line) = (header.number, &header.first_line);
        if let Some(op) = self.fresh_op(body).filter(|op| header.is_about(op)) {
            let is_consistent = match op {
                FileOp::Add { .. } => !header.deletes() && header.renames().is_none(),
                FileOp::Delete { .. } => !header.adds() && header.renames().is_none(),
                FileOp::Update { .. } => !header.adds() && !header.deletes(),
                FileOp::Replace { .. } | FileOp::Write { .. } | FileOp::Insert { .. } => false,
            };
            if !is_consistent || !header.renames().is_none_or(|path| body.move_to(path)) {
                return Err(Kind::UnifiedDiff(line.clone()).at(number));
            }
            body.repaired(RepairKind::GitLines, number);
        } else if !header.has_names() && self.prose.is_some() {
            // It was a command in the text around the diff.
            return Ok(());
        } else if body.is_single() {
            return Err(Kind::MarkerInBody(line.clone()).at(number));
        } else if !body.options.repairs || self.is_in_marked_add(body) && !body.is_from_diff() {
            return Err(Kind::UnifiedDiff(line.clone()).at(number));
        } else {
            let op = header.operation().map_err(|kind| kind.at(number))?;
            body.start_diff(number, line, op)?;
            self.has_files = true;
            self.has_trees |= header.has_command && !header.is_from_git();
        }
        self.announced = None;
        body.describe(header.is_executable, header.was_empty);
        if body.is_from_diff() || body.is_single() && header.has_names() {
            self.section = Some(Section::under(&header));
            self.cut_off = Some(next - 1);
        }
        Ok(())
    }
}
