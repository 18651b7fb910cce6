//! The state machine for the lines inside an envelope.

mod add;
mod delete;
mod update;

use std::borrow::Cow;

use crate::ParseErrorKind as Kind;
use crate::added::Added;
use crate::marker::{ADD, DELETE, END_OF_FILE, ENVIRONMENT, UPDATE, resembles_marker};
use crate::{Author, FileOp, Hunk, ParseError, ParseOptions, Patch, Repair, RepairKind, symptom};

#[derive(Debug)]
pub(crate) struct Body<'a> {
    pub(crate) patch: Patch<'a>,
    pub(crate) options: ParseOptions,
    /// The last operation, while it can take more lines.
    open: Option<OpenOp>,
    /// Where the current envelope's operations start in `patch.ops`.
    first_op: usize,
    /// Whether the text is the body of one given operation.
    single: bool,
    /// The kinds of repair that need no second report.
    reported: Vec<RepairKind>,
}

#[derive(Debug, Default)]
struct OpenOp {
    line: usize,
    indented: bool,
    /// Whether the header of a unified diff started it, and not a marker.
    is_from_diff: bool,
    /// Whether it has had an `@@`, and whether a line of text.
    has_hunk: bool,
    has_lines: bool,
    /// Blank lines that are text if more follows, and a separator if not.
    blank_lines: usize,
    /// Whether the last line was git's remark about a missing newline.
    is_unterminated: bool,
    /// Whether `*** End of File` has closed the last hunk.
    is_hunk_closed: bool,
    /// Whether git's lines let a Delete quote the file.
    may_quote: bool,
    added: Added,
}

impl<'a> Body<'a> {
    pub(crate) fn new(options: ParseOptions) -> Self {
        let (patch, reported) = Default::default();
        Self { patch, options, open: None, first_op: 0, single: false, reported }
    }

    pub(crate) fn of_one(op: FileOp<'a>, options: ParseOptions) -> Self {
        let open = Some(OpenOp { line: 1, ..OpenOp::default() });
        Self { patch: Patch::new(vec![op]), open, single: true, ..Self::new(options) }
    }

    pub(crate) fn open_op(&self) -> Option<&FileOp<'a>> {
        self.patch.ops.last().filter(|_| self.open.is_some())
    }

    pub(crate) fn in_update(&self) -> bool {
        matches!(self.open_op(), Some(FileOp::Update { .. }))
    }

    pub(crate) fn is_single(&self) -> bool {
        self.single
    }

    pub(crate) fn is_from_diff(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.is_from_diff)
    }

    pub(crate) fn has_hunk(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.has_hunk)
    }

    pub(crate) fn has_lines(&self) -> bool {
        self.open.as_ref().is_some_and(|open| open.has_lines)
    }

    pub(crate) fn closed_ops(&self) -> usize {
        self.patch.ops.len() - usize::from(self.open.is_some())
    }

    pub(crate) fn open_envelope(&mut self) {
        self.first_op = self.patch.ops.len();
    }

    pub(crate) fn repaired(&mut self, kind: RepairKind, line: usize) {
        if !self.reported.contains(&kind) {
            self.reported.push(kind);
            self.patch.repairs.push(Repair { kind, line });
        }
    }

    /// Takes one line. `keep` borrows or copies the parts of it that the patch holds on to.
    pub(crate) fn feed<'l>(
        &mut self,
        number: usize,
        line: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), ParseError> {
        // Inside an Update a leading space makes a context line, not padding.
        let in_update = self.in_update();
        let marker = if in_update || self.is_from_diff() { line.trim_end() } else { line.trim() };
        if self.single && marker != END_OF_FILE && marker.starts_with('*') && resembles_marker(line)
        {
            return Err(Kind::MarkerInBody(line.into()).at(number));
        }
        if let Some(op) = operation(marker, &keep) {
            return self.start_op(number, line, op);
        }
        if in_update {
            return self.update_line(number, line, keep).map_err(|kind| kind.at(number));
        }
        if self.add_line(number, line)? || self.delete_line(number, line, &keep) {
            return Ok(());
        }
        if let Some(id) = marker.strip_prefix(ENVIRONMENT)
            && self.patch.ops.len() == self.first_op
        {
            return self.environment(keep(id.trim())).map_err(|kind| kind.at(number));
        }
        if marker.is_empty() && self.options.repairs {
            self.repaired(RepairKind::IdleLine, number);
            return Ok(());
        }
        Err(Kind::ExpectedOperation(marker.into()).at(number))
    }

    /// Ends the open operation, at the line that starts `next` or else at the end of the envelope.
    pub(crate) fn close_op(&mut self, number: usize, next: Option<&str>) -> Result<(), ParseError> {
        self.close_update(number, next)?;
        self.close_add()?;
        if self.open.take().is_some_and(|open| open.blank_lines > 0) {
            self.repaired(RepairKind::IdleLine, number - 1);
        }
        self.reported.retain(|kind| !matches!(kind, RepairKind::MissingPlus | RepairKind::Wrapper));
        Ok(())
    }

    fn start_op(&mut self, number: usize, line: &str, op: FileOp<'a>) -> Result<(), ParseError> {
        self.close_op(number, Some(line.trim_end()))?;
        let limit = self.options.max_operations;
        if self.patch.ops.len() >= limit {
            return Err(Kind::TooManyOperations { limit }.at(number));
        }
        // git writes a backslash of a name twice.
        if self.options.repairs
            && symptom::has_escaped_newline(op.path())
            && !line.contains("\\\\n")
        {
            return Err(Kind::EscapedNewlines.at(number));
        }
        self.patch.ops.push(op);
        self.open =
            Some(OpenOp { line: number, indented: !line.starts_with('*'), ..OpenOp::default() });
        Ok(())
    }

    /// Starts the operation that the header of a unified diff represents.
    pub(crate) fn start_diff(
        &mut self,
        number: usize,
        line: &str,
        op: FileOp<'a>,
    ) -> Result<(), ParseError> {
        self.start_op(number, line, op)?;
        self.open = Some(OpenOp { line: number, is_from_diff: true, ..OpenOp::default() });
        self.repaired(RepairKind::UnifiedDiff, number);
        Ok(())
    }

    /// Ends an operation that git wrote, and that needs none of the checks for a model's slips.
    pub(crate) fn close_literal(&mut self) {
        if let Some(op) = self.open.take().and(self.patch.ops.last_mut()) {
            op.set_author(Author::Git);
        }
    }

    /// Forgets the open operation, so that its lines can be read again.
    pub(crate) fn discard_op(&mut self) {
        self.open = None;
        self.patch.ops.pop();
    }

    /// Records what a header says of the open operation's file.
    pub(crate) fn describe(&mut self, has_executable_mode: bool, was_empty: bool) {
        let Some(open) = &mut self.open else { return };
        open.may_quote = true;
        match self.patch.ops.last_mut() {
            Some(FileOp::Add { is_executable, .. }) => *is_executable |= has_executable_mode,
            Some(FileOp::Delete { quoted, .. }) if was_empty => *quoted = Some(Hunk::default()),
            _ => {}
        }
    }

    /// Whether git's lines mean something in the open operation.
    fn reads_git_lines(&self) -> bool {
        self.options.repairs || self.is_from_diff()
    }

    /// Notes one of git's lines, unless the whole operation is from a diff.
    fn read_git_line(&mut self, number: usize) {
        if !self.is_from_diff() {
            self.repaired(RepairKind::GitLines, number);
        }
    }

    fn environment(&mut self, id: Cow<'a, str>) -> Result<(), Kind> {
        let in_later_envelope = self.first_op > 0;
        match &self.patch.environment_id {
            Some(named) if in_later_envelope && *named == id => Ok(()),
            Some(_) => Err(Kind::RepeatedEnvironmentId),
            None if id.is_empty() => Err(Kind::EmptyEnvironmentId),
            None if in_later_envelope => Err(Kind::RepeatedEnvironmentId),
            None => {
                self.patch.environment_id = Some(id);
                Ok(())
            }
        }
    }
}

/// The operation that a marker starts.
pub(crate) fn operation<'l, 'a>(
    marker: &'l str,
    keep: impl Fn(&'l str) -> Cow<'a, str>,
) -> Option<FileOp<'a>> {
    if let Some(path) = marker.strip_prefix(UPDATE) {
        return Some(FileOp::update(keep(path), None));
    }
    if let Some(path) = marker.strip_prefix(ADD) {
        return Some(FileOp::add(keep(path)));
    }
    marker.strip_prefix(DELETE).map(|path| FileOp::delete(keep(path)))
}
