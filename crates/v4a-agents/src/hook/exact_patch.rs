//! Writes planned changes as a plain patch that quotes the files exactly and names each path once.
//!
//! An agent puts a hunk at its first match, so the forms differ in how much context they give. They
//! also differ in whether lines keep their carriage returns, which opencode needs and others drop.
//! The last forms quote nothing, and write each file whole.

use similar::{Algorithm, ChangeTag};

use super::privacy::Quotable;
use crate::planning::FileChange;
use crate::writer::LF;

/// The last is more than any file has, and leaves room for the arithmetic of grouping.
const CONTEXT_LINES: [usize; 6] = [3, 1, 8, 32, 256, usize::MAX / 4];

pub(super) fn forms<'a>(
    changes: &'a [FileChange],
    quotable: Quotable<'a>,
) -> impl Iterator<Item = String> + 'a {
    let contents = changes.iter().flat_map(|change| [&change.before, &change.after]);
    let has_cr = contents.flatten().any(|content| content.contains(&b'\r'));
    let cr_choices: &[bool] = if has_cr { &[false, true] } else { &[false] };
    let widths = CONTEXT_LINES.into_iter().map(Some).chain([None]);
    widths.flat_map(move |context_lines| {
        let style = move |keeps_cr: &bool| Style { context_lines, keeps_cr: *keeps_cr, quotable };
        cr_choices.iter().filter_map(move |keeps_cr| style(keeps_cr).patch(changes))
    })
}

struct Style<'a> {
    /// `None` writes a file whole, by an Add.
    context_lines: Option<usize>,
    keeps_cr: bool,
    quotable: Quotable<'a>,
}

impl Style<'_> {
    fn patch(&self, changes: &[FileChange]) -> Option<String> {
        let source_of = |change: &FileChange| changes.iter().find(|it| is_plain_move(it, change));
        let mut operations = String::new();
        for change in changes.iter().filter(|change| change.before != change.after) {
            let name = &change.name;
            let is_moved_away = changes.iter().any(|other| is_plain_move(change, other));
            operations += &match (source_of(change), &change.before, &change.after) {
                _ if is_moved_away => continue,
                (_, _, None) => format!("*** Delete File: {name}\n"),
                (Some(source), _, Some(after)) => {
                    let hunks = self.hunks(source.before.as_ref()?, after)?;
                    format!("*** Update File: {}\n*** Move to: {name}\n{hunks}", source.name)
                }
                (None, Some(before), Some(after)) if self.context_lines.is_some() => {
                    format!("*** Update File: {name}\n{}", self.hunks(before, after)?)
                }
                (None, _, Some(after)) => {
                    format!("*** Add File: {name}\n{}", self.added(after)?)
                }
            };
        }
        (!operations.is_empty()).then(|| format!("*** Begin Patch\n{operations}*** End Patch"))
    }

    fn lines<'a>(&self, content: &'a [u8]) -> Option<Vec<&'a str>> {
        let text = str::from_utf8(content).ok()?;
        Some(if self.keeps_cr {
            text.split_terminator(LF).collect()
        } else {
            text.lines().collect()
        })
    }

    fn added(&self, content: &[u8]) -> Option<String> {
        let lines: String = self.lines(content)?.iter().map(|line| format!("+{line}\n")).collect();
        self.quotable.allows(&lines).then_some(lines)
    }

    fn hunks(&self, before: &[u8], after: &[u8]) -> Option<String> {
        let old = self.lines(before)?;
        let new = self.lines(after)?;
        if old == new {
            // Agents refuse an update without a hunk, even in a move.
            let line = old.iter().find(|line| !line.is_empty() && self.quotable.allows(line))?;
            return Some(format!("@@\n {line}\n"));
        }
        let steps = similar::capture_diff_slices(Algorithm::Myers, &old, &new);
        let mut hunks = String::new();
        for group in similar::group_diff_ops(steps, self.context_lines?) {
            let changes = group.iter().flat_map(|step| step.iter_changes(&old, &new));
            let lines: Vec<_> = changes.map(|it| (it.tag(), it.value())).collect();
            // A line that may not be quoted splits the hunk, unless it is one that changes.
            for part in
                lines.split(|(tag, line)| *tag == ChangeTag::Equal && !self.quotable.allows(line))
            {
                if part.iter().any(|(tag, _)| *tag != ChangeTag::Equal) {
                    hunks += "@@\n";
                    let part = from_first_text(part);
                    hunks.extend(part.iter().map(|(tag, line)| format!("{tag}{line}\n")));
                }
            }
        }
        self.quotable.allows(&hunks).then_some(hunks)
    }
}

/// A hunk without the blank lines that its context starts with, which mislead Copilot CLI.
fn from_first_text<'a, 'b>(hunk: &'a [(ChangeTag, &'b str)]) -> &'a [(ChangeTag, &'b str)] {
    let mut context = hunk.iter().take_while(|(tag, _)| *tag == ChangeTag::Equal);
    &hunk[context.position(|(_, line)| !line.trim().is_empty()).unwrap_or_default()..]
}

/// Whether a file with content moves to a free path, and nothing takes its place.
fn is_plain_move(source: &FileChange, destination: &FileChange) -> bool {
    destination.moved_from.as_ref() == Some(&source.path)
        && source.before.as_ref().is_some_and(|content| !content.is_empty())
        && source.after.is_none()
        && destination.before.is_none()
        && destination.after.is_some()
}
