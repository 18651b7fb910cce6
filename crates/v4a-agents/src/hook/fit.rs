//! How close an agent's tool would come to the planned bytes.
//!
//! Some tools force a difference whatever they are sent. Two such differences are harmless, and an
//! edit goes through with them: the newlines at the very end of a file, and the line endings of a
//! file that is new or already mixes them.

use std::cmp::Reverse;
use std::path::Path;

use crate::agents::Agent;
use crate::edit::Edit;
use crate::places::{read_if_present, resolve};
use crate::planning::FileChange;
use crate::writer::{CRLF, Files, LF, to_lf};

/// Ordered from worst to best.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Fit {
    /// The tool would fail, guess, or write other text.
    Wrong,
    /// With the difference in length, so that the form which changes the fewest endings is best.
    Harmless(Reverse<usize>),
    Exact,
}

/// The first of the forms that fit best. `None` if all are wrong.
pub(super) fn best(forms: impl Iterator<Item = Edit>, fit: impl Fn(&Edit) -> Fit) -> Option<Edit> {
    let mut best_form = None;
    let mut best_fit = Fit::Wrong;
    for form in forms {
        let form_fit = fit(&form);
        if form_fit == Fit::Exact {
            return Some(form);
        }
        if form_fit > best_fit {
            best_fit = form_fit;
            best_form = Some(form);
        }
    }
    best_form
}

pub(super) fn of(agent: &dyn Agent, edit: &Edit, directory: &Path, planned: &[FileChange]) -> Fit {
    let Some(mut written) = predict(agent, edit, directory, planned) else { return Fit::Wrong };
    let mut fit = Fit::Exact;
    for change in planned {
        let content = written.remove(&change.path).unwrap_or_else(|| change.before.clone());
        fit = fit.min(of_file(change, content.as_deref()));
    }
    let touches_other_files = written.iter().any(|(path, it)| *it != read_if_present(path));
    if touches_other_files { Fit::Wrong } else { fit }
}

pub(super) fn is_utf8(change: &FileChange) -> bool {
    [&change.before, &change.after].into_iter().flatten().all(|it| str::from_utf8(it).is_ok())
}

fn predict(
    agent: &dyn Agent,
    edit: &Edit,
    directory: &Path,
    planned: &[FileChange],
) -> Option<Files> {
    let planned_at = |name| planned.iter().find(|change| change.path == resolve(directory, name));
    let (change, after) = match edit {
        Edit::Patch(patch) => return agent.after_patch(patch, directory),
        Edit::Write { path, content } => {
            let change = planned_at(path)?;
            (change, agent.after_write(change.before.as_deref(), content)?)
        }
        Edit::Replace { path, replacements, all } => {
            let change = planned_at(path)?;
            let before = change.before.as_deref();
            let after = match &replacements[..] {
                // An empty old text creates a file. A tool that cannot do that fails without harm.
                [only] if only.old.is_empty() && before.is_none_or(<[u8]>::is_empty) => {
                    agent.after_write(before, &only.new)?
                }
                _ => agent.after_replace(before?, replacements, *all)?,
            };
            (change, after)
        }
    };
    Some(Files::from([(change.path.clone(), Some(after))]))
}

fn of_file(change: &FileChange, written: Option<&[u8]>) -> Fit {
    if written == change.after.as_deref() {
        return Fit::Exact;
    }
    let (Some(written), Some(planned)) = (as_text(written), as_text(change.after.as_deref()))
    else {
        return Fit::Wrong;
    };
    // A tool that changes nothing has not made the edit, however small that is.
    if Some(written.as_bytes()) == change.before.as_deref() {
        return Fit::Wrong;
    }
    let is_new = change.before.is_none() && change.moved_from.is_none();
    let was_mixed = as_text(change.before.as_deref()).is_some_and(mixes_endings);
    let may_change_endings = is_new || was_mixed || mixes_endings(planned);
    let essence = |text: &str| {
        let text = text.trim_end_matches(['\r', '\n']);
        if may_change_endings { to_lf(text) } else { text.to_owned() }
    };
    if essence(written) != essence(planned) {
        return Fit::Wrong;
    }
    Fit::Harmless(Reverse(written.len().abs_diff(planned.len())))
}

fn as_text(content: Option<&[u8]>) -> Option<&str> {
    str::from_utf8(content?).ok()
}

fn mixes_endings(text: &str) -> bool {
    let crlf_count = text.matches(CRLF).count();
    crlf_count > 0 && crlf_count < text.matches(LF).count()
}
