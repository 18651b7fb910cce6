//! The lines of an Add.

use super::Body;
use crate::ParseErrorKind as Kind;
use crate::marker::{END_OF_FILE, is_no_newline, opens_hunk, resembles_marker};
use crate::tool_output::{is_truncation_mark, opens_search_block};
use crate::{FileOp, ParseError, RepairKind, symptom};

impl Body<'_> {
    /// Returns whether the line belongs to an open Add.
    pub(super) fn add_line(&mut self, number: usize, line: &str) -> Result<bool, ParseError> {
        let reads_git_lines = self.reads_git_lines();
        let (Some(open), Some(FileOp::Add { content, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return Ok(false);
        };
        let prefixed = line.strip_prefix('+');
        if prefixed.is_none() {
            let repairs = self.options.repair_missing_plus;
            let is_first_header = opens_hunk(line) && content.is_empty();
            let says_nothing = line.trim_end() == "@@" || line.starts_with("@@ -0,0 ");
            if is_first_header && (reads_git_lines || repairs && says_nothing) {
                open.has_hunk = true;
                if !open.is_from_diff {
                    self.repaired(RepairKind::IdleLine, number);
                }
                return Ok(true);
            }
            if reads_git_lines
                && (is_no_newline(line) || open.is_from_diff && line.starts_with("\\ "))
            {
                open.is_unterminated = true;
                self.read_git_line(number);
                return Ok(true);
            }
            if !repairs {
                return Ok(false);
            }
            if line.is_empty() {
                open.blank_lines += 1;
                return Ok(true);
            }
            if line.trim() == END_OF_FILE {
                self.repaired(RepairKind::IdleLine, number);
                return Ok(true);
            }
            if is_truncation_mark(line) {
                return Err(Kind::TruncationMark(line.into()).at(number));
            }
            if opens_search_block(line) {
                return Err(Kind::SearchReplace(line.into()).at(number));
            }
            if is_no_newline(line) || line.trim_end() == "--- /dev/null" {
                return Err(Kind::UnifiedDiff(line.into()).at(number));
            }
            if opens_hunk(line) || open.is_from_diff && line.starts_with([' ', '-']) {
                return Err(Kind::HunkInAdd(line.into()).at(number));
            }
            // In a patch that is indented as a whole, the `+` is a prefix and not content.
            let indented_prefix = open.indented && line.trim_start().starts_with('+');
            if indented_prefix || resembles_marker(line) {
                return Ok(false);
            }
        }
        for blank in number - std::mem::take(&mut open.blank_lines)..number {
            open.added.push_bare(content, blank, "");
        }
        match prefixed {
            Some(text) => open.added.push_prefixed(content, text),
            None => open.added.push_bare(content, number, line),
        }
        (open.has_lines, open.is_unterminated) = (true, false);
        Ok(true)
    }

    pub(super) fn close_add(&mut self) -> Result<(), ParseError> {
        let is_escaped = self.options.repairs && self.open_op().is_some_and(symptom::is_escaped);
        let (Some(open), Some(FileOp::Add { path, content, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return Ok(());
        };
        if is_escaped {
            return Err(Kind::EscapedNewlines.at(open.line));
        }
        let mut repairs = Vec::new();
        if let Some(first_bare) = open.added.first_bare {
            if let Some((number, line)) = open.added.take_hunk_line(content) {
                return Err(Kind::HunkInAdd(line).at(number));
            }
            let mut kept = 0..content.len();
            if self.options.repairs {
                kept = open.added.unwrapped(path, content).map_err(|kind| kind.at(first_bare))?;
            }
            repairs.extend(
                open.added.has_bare_line(&kept).then_some((RepairKind::MissingPlus, first_bare)),
            );
            repairs
                .extend((kept.len() < content.len()).then_some((RepairKind::Wrapper, first_bare)));
            content.truncate(kept.end);
            content.drain(..kept.start);
        }
        if open.is_unterminated {
            content.pop();
        }
        repairs.into_iter().for_each(|(kind, line)| self.repaired(kind, line));
        Ok(())
    }
}
