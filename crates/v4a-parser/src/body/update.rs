//! The lines of an Update.

use std::borrow::Cow;

use super::Body;
use crate::ParseErrorKind as Kind;
use crate::marker::{END_OF_FILE, MOVE, opens_hunk};
use crate::{FileOp, Hunk, Line, LineKind, ParseError, RepairKind};

/// One changed line, with three of context on each side.
const USUAL_LINES: usize = 8;
const BLANK: Line<'_> = Line { kind: LineKind::Context, text: Cow::Borrowed("") };

impl<'a> Body<'a> {
    pub(super) fn update_line<'l>(
        &mut self,
        number: usize,
        line: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), Kind> {
        let marker = line.trim_end();
        if marker.starts_with("@@") && (opens_hunk(marker) || self.options.repairs) {
            self.start_hunk(number, marker, keep);
            return Ok(());
        }
        let is_git_remark = line.starts_with("\\ ") && self.reads_git_lines();
        let (Some(open), Some(FileOp::Update { move_to, hunks, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return Ok(());
        };
        match hunks.last_mut() {
            Some(_) if open.is_hunk_closed && marker.is_empty() => return Ok(()),
            Some(_) if open.is_unterminated && line.is_empty() => return Ok(()),
            Some(hunk) if is_git_remark && !hunk.lines.is_empty() => {
                let last = hunk.lines.last().map(|line| line.kind);
                hunk.old_lacks_newline |= last != Some(LineKind::Added);
                hunk.new_lacks_newline |= last != Some(LineKind::Removed);
                (hunk.end_of_file, open.is_unterminated) = (true, true);
                self.read_git_line(number);
                return Ok(());
            }
            Some(_) if open.is_hunk_closed => return Err(Kind::AfterEndOfFile(line.into())),
            Some(hunk) if marker == END_OF_FILE => {
                (hunk.end_of_file, open.is_hunk_closed) = (true, true);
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
                if line.is_empty() && move_to.is_some() && self.options.repairs {
                    self.repaired(RepairKind::IdleLine, number);
                    return Ok(());
                }
                if matches!(line, "" | " ") && self.options.repairs {
                    open.blank_lines += 1;
                    return Ok(());
                }
            }
        }
        let first = hunks.last().is_none_or(|hunk| hunk.lines.is_empty());
        if !(line.is_empty() || line.starts_with([' ', '-', '+'])) {
            return Err(Kind::MissingPrefix { line: line.into(), first });
        }
        if hunks.is_empty() {
            hunks.push(Hunk::new(vec![BLANK; std::mem::take(&mut open.blank_lines)]));
        }
        self.hunk_line(line, keep);
        Ok(())
    }

    /// Takes a line that has a prefix or is empty. Returns whether there is an open hunk for it.
    #[inline]
    pub(crate) fn hunk_line<'l>(
        &mut self,
        line: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> bool {
        let (Some(open), Some(FileOp::Update { hunks, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return false;
        };
        let Some(hunk) = hunks.last_mut().filter(|_| !open.is_hunk_closed) else { return false };
        let kind = match line.as_bytes().first() {
            Some(b'-') => LineKind::Removed,
            Some(b'+') => LineKind::Added,
            _ => LineKind::Context,
        };
        hunk.lines.push(Line { kind, text: keep(line.get(1..).unwrap_or_default()) });
        // git's remark holds only for the last line of each side.
        hunk.old_lacks_newline &= kind == LineKind::Added;
        hunk.new_lacks_newline &= kind == LineKind::Removed;
        hunk.end_of_file = hunk.old_lacks_newline || hunk.new_lacks_newline;
        (open.has_lines, open.is_unterminated) = (true, false);
        true
    }

    fn start_hunk<'l>(
        &mut self,
        number: usize,
        marker: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) {
        let (Some(open), Some(FileOp::Update { hunks, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return;
        };
        let written = marker[2..].strip_prefix(' ').unwrap_or(&marker[2..]);
        let header =
            if self.options.repairs && !written.is_empty() { unclosed(written) } else { written };
        if hunks.last().is_none_or(|hunk| !hunk.lines.is_empty()) {
            hunks.push(Hunk::new(Vec::with_capacity(USUAL_LINES)));
        }
        if let Some(hunk) = hunks.last_mut().filter(|_| !header.is_empty()) {
            hunk.headers.push(keep(header));
        }
        (open.has_hunk, open.is_hunk_closed, open.is_unterminated) = (true, false, false);
        if std::mem::take(&mut open.blank_lines) > 0 {
            self.repaired(RepairKind::IdleLine, number - 1);
        }
        if !opens_hunk(marker) {
            self.repaired(RepairKind::HeaderWithoutSpace, number);
        }
        if header != written {
            self.repaired(RepairKind::ClosedHeader, number);
        }
    }

    pub(super) fn close_update(
        &mut self,
        number: usize,
        next: Option<&str>,
    ) -> Result<(), ParseError> {
        let (Some(open), Some(FileOp::Update { path, move_to, hunks, .. })) =
            (&mut self.open, self.patch.ops.last_mut())
        else {
            return Ok(());
        };
        // Only an envelope shows that nothing was cut off after the `@@`.
        let may_be_cut_off = self.single || open.is_from_diff;
        let ends_in_bare_marker =
            matches!(&hunks[..], [_, .., last] if last.lines.is_empty() && last.headers.is_empty());
        if self.options.repairs && ends_in_bare_marker && !may_be_cut_off {
            hunks.pop();
            self.repaired(RepairKind::IdleLine, number - 1);
            return Ok(());
        }
        match hunks.last() {
            None if move_to.is_some() => {}
            None if open.blank_lines == 0 => {
                return Err(Kind::EmptyUpdate(path.to_string()).at(open.line));
            }
            None => hunks.push(Hunk::new(vec![BLANK; std::mem::take(&mut open.blank_lines)])),
            Some(hunk) if hunk.lines.is_empty() => {
                return Err(Kind::EmptyHunk(next.map(str::to_owned)).at(number));
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// Moves the open Update's file as git's `rename to` says. Returns whether it may.
    pub(crate) fn move_to(&mut self, path: &str) -> bool {
        match self.patch.ops.last_mut() {
            Some(FileOp::Update { move_to: Some(known), .. }) => known.ends_with(path),
            Some(FileOp::Update { move_to, .. }) if !self.single => {
                *move_to = Some(path.to_owned().into());
                true
            }
            _ => false,
        }
    }

    /// `diff` writes the same for a new file as for an empty one that is filled. An Add does both.
    pub(crate) fn read_filling_as_add(&mut self) {
        let (Some(open), Some(op)) = (&mut self.open, self.patch.ops.last_mut()) else { return };
        if let FileOp::Update { path, move_to: None, hunks, author } = op
            && let [hunk] = &hunks[..]
            && open.is_from_diff
            && hunk.headers.first().is_some_and(|header| header.starts_with("-0,0 "))
            && hunk.old_lines().next().is_none()
        {
            let content = hunk.new_lines().flat_map(|line| [line, "\n"]).collect();
            open.is_unterminated = hunk.new_lacks_newline;
            let path = std::mem::take(path);
            *op = FileOp::Add { path, content, is_executable: false, author: *author };
        }
    }
}

/// A header without the second `@@`, and without dots or letters in place of line numbers.
fn unclosed(header: &str) -> &str {
    let Some((inner, after)) = header.split_once("@@") else { return header };
    let inner = inner.trim_end();
    let is_range = inner.starts_with('-') && inner.contains(" +") && inner.split(' ').count() == 2;
    let has_numbers = inner.bytes().all(|byte| byte.is_ascii_digit() || b"-+, ".contains(&byte));
    match inner.trim_start() {
        "..." | "…" => after.strip_prefix(' ').unwrap_or(after),
        _ if is_range && has_numbers => header,
        _ if is_range => "",
        _ if after.is_empty() && header.ends_with(" @@") => inner,
        _ => header,
    }
}
