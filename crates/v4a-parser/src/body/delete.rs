//! The lines that a Delete quotes, as in a unified diff.

use std::borrow::Cow;

use super::Body;
use crate::marker::opens_hunk;
use crate::{FileOp, Line, LineKind};

impl<'a> Body<'a> {
    /// Returns whether the line belongs to an open Delete.
    pub(super) fn delete_line<'l>(
        &mut self,
        number: usize,
        line: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> bool {
        let is_delete =
            matches!(self.open_op(), Some(FileOp::Delete { .. })) && self.reads_git_lines();
        let Some(open) = self.open.as_mut().filter(|_| is_delete) else { return false };
        let removed = line.strip_prefix('-');
        if !(opens_hunk(line) || open.may_quote && (removed.is_some() || line.starts_with("\\ "))) {
            return false;
        }
        (open.may_quote, open.has_hunk) = (true, true);
        open.has_lines |= removed.is_some();
        if let Some(FileOp::Delete { quoted, .. }) = self.patch.ops.last_mut() {
            let line = removed.map(|text| Line { kind: LineKind::Removed, text: keep(text) });
            quoted.get_or_insert_default().lines.extend(line);
        }
        self.read_git_line(number);
        true
    }
}
