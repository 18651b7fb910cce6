//! The state machine for the lines inside an envelope.

use std::borrow::Cow;

use crate::ParseErrorKind as Kind;
use crate::marker::{ADD, DELETE, END_OF_FILE, ENVIRONMENT, MOVE, UPDATE};
use crate::marker::{is_from_unified_diff, opens_hunk, resembles_marker};
use crate::{FileOp, Hunk, Line, LineKind, ParseError, ParseOptions, Patch, Repair, RepairKind};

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
}

#[derive(Debug, Default)]
struct OpenOp {
    line: usize,
    indented: bool,
    /// Blank lines in an Add: content if more follows, a separator if not.
    blank_lines: usize,
}

impl<'a> Body<'a> {
    pub(crate) fn new(options: ParseOptions) -> Self {
        Self { patch: Patch::default(), options, open: None, first_op: 0, single: false }
    }

    pub(crate) fn of_one(op: FileOp<'a>, options: ParseOptions) -> Self {
        let open = Some(OpenOp { line: 1, ..OpenOp::default() });
        Self { patch: Patch::new(vec![op]), options, open, first_op: 0, single: true }
    }

    pub(crate) fn in_update(&self) -> bool {
        self.open.is_some() && matches!(self.patch.ops.last(), Some(FileOp::Update { .. }))
    }

    pub(crate) fn closed_ops(&self) -> usize {
        self.patch.ops.len() - usize::from(self.open.is_some())
    }

    pub(crate) fn open_envelope(&mut self) {
        self.first_op = self.patch.ops.len();
    }

    pub(crate) fn repaired(&mut self, kind: RepairKind, line: usize) {
        let since = if kind == RepairKind::MissingPlus {
            self.open.as_ref().map_or(0, |open| open.line)
        } else {
            0
        };
        let mut recent = self.patch.repairs.iter().rev().take_while(|repair| repair.line >= since);
        if !recent.any(|repair| repair.kind == kind) {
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
        let marker = if in_update { line.trim_end() } else { line.trim() };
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
        if self.add_line(number, line)? {
            return Ok(());
        }
        if let Some(id) = marker.strip_prefix(ENVIRONMENT)
            && self.patch.ops.len() == self.first_op
        {
            return self.environment(keep(id.trim())).map_err(|kind| kind.at(number));
        }
        if marker.is_empty() && self.options.repair_envelope {
            self.repaired(RepairKind::IdleLine, number);
            return Ok(());
        }
        Err(Kind::ExpectedOperation(marker.into()).at(number))
    }

    /// Ends the open operation, at the line that starts `next` or else at the end of the envelope.
    pub(crate) fn close_op(&mut self, number: usize, next: Option<&str>) -> Result<(), ParseError> {
        let Some(open) = &self.open else { return Ok(()) };
        if let Some(FileOp::Update { path, move_to, hunks }) = self.patch.ops.last() {
            match hunks.last() {
                None if move_to.is_none() => {
                    return Err(Kind::EmptyUpdate(path.to_string()).at(open.line));
                }
                Some(hunk) if hunk.lines.is_empty() => {
                    return Err(Kind::EmptyHunk(next.map(str::to_owned)).at(number));
                }
                _ => {}
            }
        }
        if open.blank_lines > 0 {
            self.repaired(RepairKind::IdleLine, number - 1);
        }
        self.open = None;
        Ok(())
    }

    fn start_op(&mut self, number: usize, line: &str, op: FileOp<'a>) -> Result<(), ParseError> {
        self.close_op(number, Some(line.trim_end()))?;
        let limit = self.options.max_operations;
        if self.patch.ops.len() >= limit {
            return Err(Kind::TooManyOperations { limit }.at(number));
        }
        self.patch.ops.push(op);
        self.open = Some(OpenOp { line: number, indented: !line.starts_with('*'), blank_lines: 0 });
        Ok(())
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

    /// Returns whether the line belongs to an open Add.
    fn add_line(&mut self, number: usize, line: &str) -> Result<bool, ParseError> {
        let (Some(open), Some(FileOp::Add { content, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return Ok(false);
        };
        let prefixed = line.strip_prefix('+');
        if prefixed.is_none() {
            if !self.options.repair_missing_plus {
                return Ok(false);
            }
            if line.is_empty() {
                open.blank_lines += 1;
                return Ok(true);
            }
            let bare_header = line.trim_end() == "@@" || line.starts_with("@@ -0,0 ");
            if line.trim() == END_OF_FILE || bare_header && content.is_empty() {
                self.repaired(RepairKind::IdleLine, number);
                return Ok(true);
            }
            if is_from_unified_diff(line) {
                return Err(Kind::UnifiedDiff(line.into()).at(number));
            }
            // In a patch that is indented as a whole, the `+` is a prefix and not content.
            let indented_prefix = open.indented && line.trim_start().starts_with('+');
            if indented_prefix || opens_hunk(line) || resembles_marker(line) {
                return Ok(false);
            }
        }
        let blank_lines = std::mem::take(&mut open.blank_lines);
        content.extend(std::iter::repeat_n('\n', blank_lines));
        content.push_str(prefixed.unwrap_or(line));
        content.push('\n');
        if prefixed.is_none() || blank_lines > 0 {
            self.repaired(RepairKind::MissingPlus, number - blank_lines);
        }
        Ok(true)
    }

    fn update_line<'l>(
        &mut self,
        number: usize,
        line: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), Kind> {
        let Some(FileOp::Update { move_to, hunks, .. }) = self.patch.ops.last_mut() else {
            return Ok(());
        };
        let marker = line.trim_end();
        if let Some(header) = marker.strip_prefix("@@")
            && (opens_hunk(marker) || self.options.repair_header_space)
        {
            if hunks.last().is_none_or(|hunk| !hunk.lines.is_empty()) {
                hunks.push(Hunk::default());
            }
            if let Some(hunk) = hunks.last_mut().filter(|_| !header.is_empty()) {
                hunk.headers.push(keep(header.strip_prefix(' ').unwrap_or(header)));
            }
            if !opens_hunk(marker) {
                self.repaired(RepairKind::HeaderWithoutSpace, number);
            }
            return Ok(());
        }
        match hunks.last_mut() {
            Some(hunk) if hunk.end_of_file && marker.is_empty() => return Ok(()),
            Some(hunk) if hunk.end_of_file => return Err(Kind::AfterEndOfFile(line.into())),
            Some(hunk) if marker == END_OF_FILE => {
                hunk.end_of_file = true;
                return if hunk.lines.is_empty() { Err(Kind::EmptyHunk(None)) } else { Ok(()) };
            }
            Some(_) => {}
            None if marker == END_OF_FILE => return Ok(()),
            None => {
                if let Some(path) = marker.strip_prefix(MOVE).filter(|_| move_to.is_none()) {
                    *move_to = Some(keep(path));
                    return Ok(());
                }
                // A blank line after a plain move separates; it must not turn it into an edit.
                if line.is_empty() && move_to.is_some() && self.options.repair_envelope {
                    self.repaired(RepairKind::IdleLine, number);
                    return Ok(());
                }
            }
        }
        let kind = match line.as_bytes().first() {
            None | Some(b' ') => LineKind::Context,
            Some(b'-') => LineKind::Removed,
            Some(b'+') => LineKind::Added,
            Some(_) => {
                let first = hunks.last().is_none_or(|hunk| hunk.lines.is_empty());
                return Err(Kind::MissingPrefix { line: line.into(), first });
            }
        };
        let line = Line { kind, text: keep(line.get(1..).unwrap_or_default()) };
        match hunks.last_mut() {
            Some(hunk) => hunk.lines.push(line),
            None => hunks.push(Hunk::new(vec![line])),
        }
        Ok(())
    }
}

fn operation<'l, 'a>(
    marker: &'l str,
    keep: impl Fn(&'l str) -> Cow<'a, str>,
) -> Option<FileOp<'a>> {
    if let Some(path) = marker.strip_prefix(UPDATE) {
        return Some(FileOp::Update { path: keep(path), move_to: None, hunks: Vec::new() });
    }
    if let Some(path) = marker.strip_prefix(ADD) {
        return Some(FileOp::Add { path: keep(path), content: String::new() });
    }
    marker.strip_prefix(DELETE).map(|path| FileOp::Delete { path: keep(path) })
}
