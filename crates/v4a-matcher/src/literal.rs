//! Hunks that git wrote, where the file has their very bytes at their very lines.

use memchr::memchr_iter;
use v4a_parser::{Hunk, LineKind};

use crate::placed::Placement;
use crate::text::{Edit, split_numbers};

/// `None` unless git would apply each hunk just where its numbers say.
pub(crate) fn place(file: &[u8], hunks: &[Hunk<'_>]) -> Option<Vec<Placement>> {
    // Only a line feed ends a line for git.
    let mut starts = std::iter::once(0).chain(memchr_iter(b'\n', file).map(|at| at + 1));
    let (mut passed, mut reached) = (0, 0);
    let placement = |hunk: &Hunk<'_>| {
        let ends_in_cr = hunk.ends_in_cr.as_ref().filter(|it| it.len() == hunk.lines.len())?;
        let line = split_numbers(hunk.headers.first()?)?.0.max(1);
        let mut at = starts.nth(line.checked_sub(passed + 1)?).filter(|at| *at >= reached)?;
        let last_except = |kind| hunk.lines.iter().rposition(|line| line.kind != kind);
        let unterminated = [
            last_except(LineKind::Added).filter(|_| hunk.old_lacks_newline),
            last_except(LineKind::Removed).filter(|_| hunk.new_lacks_newline),
        ];
        let mut edits = Vec::<Edit>::new();
        for (index, line) in hunk.lines.iter().enumerate() {
            let cr = if ends_in_cr[index] { "\r" } else { "" };
            let lf = if unterminated.contains(&Some(index)) { "" } else { "\n" };
            let bytes = [&line.text, cr, lf].concat().into_bytes();
            if line.kind != LineKind::Context && edits.last().is_none_or(|it| it.range.end < at) {
                edits.push(Edit { range: at..at, text: Vec::new() });
            }
            if line.kind != LineKind::Added {
                at += file[at..].starts_with(&bytes).then_some(bytes.len())?;
            }
            match (line.kind, edits.last_mut()) {
                (LineKind::Added, Some(edit)) => edit.text.extend(bytes),
                (LineKind::Removed, Some(edit)) => edit.range.end = at,
                _ => {}
            }
        }
        // git leaves out the context below a change only at the file's end.
        let ends_the_file = hunk.end_of_file || hunk.lines.last()?.kind != LineKind::Context;
        (passed, reached) = (line, at);
        let is_quoted = hunk.old_lines().next().is_some() || file.is_empty();
        (is_quoted && (!ends_the_file || at == file.len()))
            .then(|| Placement::of_bytes(line, edits))
    };
    hunks.iter().map(placement).collect()
}
