//! The hunks of one file in a unified diff.
//!
//! Models miscount, so a hunk's lines are told by their prefixes. Its counts only decide what the
//! prefixes leave open: whether an empty line is context, and whether the text is complete.

use std::borrow::Cow;
use std::collections::HashSet;

use super::header::Header;
use crate::body::Body;
use crate::marker::without_cr;
use crate::{FileOp, Hunk, LineKind, ParseError, ParseErrorKind as Kind, Unsupported};

#[derive(Debug)]
pub(super) struct Section {
    first_line: String,
    /// Whether a line such as `diff --git` opened it, as one then opens the next.
    pub(super) has_command: bool,
    is_from_git: bool,
    /// The old and new lines that the open hunk's counts still ask for.
    wanted: Option<(isize, isize)>,
    /// Whether the text would be incomplete if it ended here, given that the counts are short.
    pub(super) is_mid_change: bool,
    /// Empty lines, which are context only if the hunk goes on.
    empty_lines: usize,
    /// Whether the diff's own lines end in a bare LF, so that a CR belongs to the file.
    shows_endings: bool,
    /// For each line of the open hunk, whether it ends in CR. `None` if it has no ending.
    endings: Vec<Option<bool>>,
}

impl Section {
    pub(super) fn under(header: &Header) -> Self {
        Self {
            first_line: header.first_line.clone(),
            has_command: header.has_command,
            is_from_git: header.is_from_git(),
            wanted: header.needs_hunks().then_some((1, 1)),
            is_mid_change: header.needs_hunks(),
            empty_lines: 0,
            shows_endings: false,
            endings: Vec::new(),
        }
    }

    /// Whether the counts ask for just this many more old and new lines.
    pub(super) fn wants(&self, lines: isize) -> bool {
        let lines = lines + self.empty_lines as isize;
        self.wanted == Some((lines, lines))
    }

    /// Whether the counts are met exactly, and an empty line has followed.
    pub(super) fn is_counted_and_apart(&self) -> bool {
        self.wanted == Some((0, 0)) && self.follows_empty_line()
    }

    pub(super) fn follows_empty_line(&self) -> bool {
        self.empty_lines > 0
    }

    /// Takes a hunk's header or one of its lines.
    pub(super) fn feed<'l, 'a>(
        &mut self,
        body: &mut Body<'a>,
        number: usize,
        raw: &'l str,
        keep: impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<(), ParseError> {
        let mut line = without_cr(raw);
        match line.as_bytes().first() {
            None => {
                self.empty_lines += 1;
                return Ok(());
            }
            Some(b'@') => {
                self.end_hunk(body, number)?;
                (self.wanted, self.is_mid_change) = (counts(line), true);
                self.shows_endings = line == raw;
            }
            Some(b'\\') => self.endings.last_mut().into_iter().for_each(|ending| *ending = None),
            Some(prefix) => {
                self.release_empty_lines(body, number, self.empty_lines)?;
                if !body.has_lines() && self.wanted == Some((1, 1)) && !body.has_hunk() {
                    self.wanted = None;
                }
                self.count(*prefix, line != raw);
                if self.shows_endings && matches!(body.open_op(), Some(FileOp::Add { .. })) {
                    line = raw;
                }
            }
        }
        body.feed(number, line, keep)
    }

    fn count(&mut self, prefix: u8, ends_in_cr: bool) {
        if let Some((old, new)) = &mut self.wanted {
            *old -= isize::from(prefix != b'+');
            *new -= isize::from(prefix != b'-');
        }
        self.is_mid_change = prefix != b' ';
        self.endings.push(Some(ends_in_cr));
    }

    fn release_empty_lines(
        &mut self,
        body: &mut Body<'_>,
        next: usize,
        count: usize,
    ) -> Result<(), ParseError> {
        let first = next - std::mem::take(&mut self.empty_lines);
        let prefix = if matches!(body.open_op(), Some(FileOp::Add { .. })) { b'+' } else { b' ' };
        (first..first + count).try_for_each(|number| {
            self.count(prefix, false);
            body.feed(number, "", Cow::Borrowed)
        })
    }

    fn end_hunk(&mut self, body: &mut Body<'_>, next: usize) -> Result<(), ParseError> {
        let context = match self.wanted {
            Some((old @ 1.., new)) if old == new && old as usize <= self.empty_lines => {
                old as usize
            }
            _ => 0,
        };
        self.release_empty_lines(body, next, if body.has_lines() { context } else { 0 })?;
        let endings = std::mem::take(&mut self.endings);
        if let Some(FileOp::Update { hunks, .. }) = body.open_op()
            && self.shows_endings
            && hunks.last().is_some_and(|hunk| converts_endings(hunk, &endings))
        {
            let (what, line) = (Unsupported::LineEndings, self.first_line.clone());
            return Err(Kind::Unsupported { what, line }.at(next - 1));
        }
        Ok(())
    }

    /// Ends the file's hunks before line `next`, and returns whether they may be cut off.
    pub(super) fn end(mut self, body: &mut Body<'_>, next: usize) -> Result<bool, ParseError> {
        self.end_hunk(body, next)?;
        if !self.is_from_git {
            body.read_filling_as_add();
        }
        Ok(self.is_mid_change && self.wanted.is_some_and(|(old, new)| old > 0 || new > 0))
    }
}

/// Whether the hunk's counts ask for just one more old line and one more new line.
pub(super) fn lacks_one_line(hunk: &Hunk<'_>) -> bool {
    let has = || (hunk.old_lines().count() as isize + 1, hunk.new_lines().count() as isize + 1);
    hunk.headers.last().and_then(|header| counts(header)).is_some_and(|wanted| wanted == has())
}

/// The counts in `@@ -12,7 +12,8 @@`.
pub(super) fn counts(header: &str) -> Option<(isize, isize)> {
    let mut words = header.trim_start_matches('@').split_whitespace();
    let mut count = |sign: char| {
        let range = words.next()?.strip_prefix(sign)?;
        let (first, count) = range.split_once(',').unwrap_or((range, "1"));
        first.parse::<usize>().ok()?;
        isize::try_from(count.parse::<usize>().ok()?).ok()
    };
    count('-').zip(count('+'))
}

/// Whether the hunk adds a line that it removes, but with the other ending. Hunks cannot say
/// that, so the change would be dropped.
pub(super) fn converts_endings(hunk: &Hunk<'_>, endings: &[Option<bool>]) -> bool {
    if !endings.contains(&Some(true)) {
        return false;
    }
    let lines = |kind: LineKind| {
        let lines = hunk.lines.iter().zip(endings).filter(move |(line, _)| line.kind == kind);
        lines.filter_map(|(line, ending)| Some((&*line.text, (*ending)?)))
    };
    let removed: HashSet<_> = lines(LineKind::Removed).collect();
    lines(LineKind::Added).any(|(text, ends_in_cr)| removed.contains(&(text, !ends_in_cr)))
}
