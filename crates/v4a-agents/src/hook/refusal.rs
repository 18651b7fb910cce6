//! Words a refusal for one agent's model.
//!
//! v4a's own message is used where it can be. It is replaced by a short one where it might quote a
//! file that the model may not read, or where it advises something that this agent's tool cannot do.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use v4a::ErrorCode;
use v4a::json::Problem;

use super::fit;
use super::privacy::Privacy;
use crate::agents::Agent;
use crate::edit::{Edit, Tools};
use crate::places::resolve;
use crate::planning::FileChange;

const OPENING: &str = "v4a refused this edit, and no file was changed.";

pub(super) struct Refusal {
    pub(super) message: String,
    /// For the log, as are the codes.
    pub(super) paths: BTreeSet<PathBuf>,
    pub(super) codes: BTreeSet<String>,
}

pub(super) struct Context<'a> {
    pub(super) edit: &'a Edit,
    pub(super) tools: &'a Tools,
    pub(super) directory: &'a Path,
}

impl Context<'_> {
    pub(super) fn refusal(
        &self,
        message: String,
        problems: &[Problem],
        privacy: &Privacy<'_>,
    ) -> Refusal {
        let names = problems.iter().filter_map(|problem| problem.path.as_deref());
        let paths: BTreeSet<_> = names.map(|name| resolve(self.directory, name)).collect();
        let is_about_no_text = |problem: &Problem| {
            problem.path.is_none()
                || problem.code == ErrorCode::Denied
                || problem.code == ErrorCode::MissingFile
        };
        let quotes_no_file = problems.iter().all(is_about_no_text);
        // By a move, an error about one path of a patch can quote the file at another.
        let named = self.edit.paths().into_iter().map(|name| resolve(self.directory, name));
        let mut involved = named.filter(|path| path.exists()).chain(paths.iter().cloned());
        let may_quote = quotes_no_file || involved.all(|path| privacy.may_quote(&path));
        let has_own_advice = problems.iter().any(|problem| self.own_advice(problem).is_some());
        let message = if may_quote && !has_own_advice {
            format!("v4a: {}", message.trim_end())
        } else {
            let lines = problems.iter().map(|problem| self.line(problem, may_quote));
            format!("{OPENING}\n{}", lines.collect::<Vec<_>>().join("\n"))
        };
        let codes = problems.iter().map(|problem| problem.code.to_string()).collect();
        Refusal { message, paths, codes }
    }

    fn line(&self, problem: &Problem, may_quote: bool) -> String {
        let mut line = String::new();
        if let Some(path) = &problem.path {
            line += &format!("{path}: ");
        }
        if let (Edit::Patch(_), Some(hunk)) = (self.edit, problem.hunk) {
            line += &format!("hunk {hunk}: ");
        }
        line += &self.own_advice(problem).unwrap_or_else(|| cause(problem.code));
        if may_quote && !problem.candidates.is_empty() {
            let numbers: Vec<_> = problem.candidates.iter().map(usize::to_string).collect();
            line += &format!(" It matches at lines {}.", numbers.join(", "));
        }
        line
    }

    /// What to say where v4a's usual advice does not suit the agent's tool.
    fn own_advice(&self, problem: &Problem) -> Option<String> {
        match (self.edit, problem.code) {
            (Edit::Replace { .. }, ErrorCode::Ambiguous) => {
                let or_all = match self.tools.replace.as_ref()?.all {
                    Some(flag) => format!(", or set {flag} to replace every occurrence"),
                    None => String::new(),
                };
                let advice = "Add the text around it until it occurs once";
                Some(format!("the old text occurs more than once. {advice}{or_all}."))
            }
            (Edit::Replace { replacements, .. }, ErrorCode::BadCall) => {
                let message =
                    "the old text is empty, but the file is not. Quote the text to replace.";
                replacements.iter().any(|it| it.old.is_empty()).then(|| message.to_owned())
            }
            (Edit::Patch(_), ErrorCode::FileExists) => {
                Some("the file exists. Update it, or delete it in an earlier call.".to_owned())
            }
            _ => None,
        }
    }
}

/// The cause of an error, with no text of the file.
fn cause(code: ErrorCode) -> String {
    let cause = match code {
        ErrorCode::NotFound | ErrorCode::HeaderNotFound | ErrorCode::NotAsQuoted => {
            "the quoted text is not in the file. Read the file, and copy the text exactly."
        }
        ErrorCode::Ambiguous | ErrorCode::RivalPlace => {
            "the quoted text fits several places. Quote more around it."
        }
        ErrorCode::AlreadyApplied => {
            "the file already has the new text, so the edit may be applied already. If it is not, \
             quote the whole lines above and below the change too."
        }
        ErrorCode::Placeholder => {
            "a placeholder would replace real text. Write that text out in full."
        }
        ErrorCode::GarbledText => {
            "the text has escapes or marks that the file lacks. Send it as plain text."
        }
        ErrorCode::Encoding => {
            "the file is not UTF-8, and this edit would damage its text. Use a command that keeps \
             its other bytes, or ask the user whether to convert it."
        }
        ErrorCode::BinaryFile => "the file is binary, and text would destroy it.",
        ErrorCode::UnclearIndentation | ErrorCode::UnclearBlankLines => {
            "the quoted text is spaced otherwise than the file. Read the file, and copy it exactly."
        }
        ErrorCode::Denied => "the user has denied this path. Leave it alone.",
        ErrorCode::MissingFile => "there is no such file.",
        ErrorCode::ReadOnly => "the file is read-only.",
        other => {
            let words = other.as_str().replace('_', " ");
            return format!("{words}. Read the file, and then send the edit again.");
        }
    };
    cause.to_owned()
}

/// For an edit that v4a would make, but that no call makes the agent's tool write.
pub(super) fn unwritable(agent: &dyn Agent, changes: &[FileChange], may_quote: bool) -> Refusal {
    let title = agent.about().title;
    if changes.iter().all(|change| change.before == change.after) {
        return of_changes(changes, "unchanged", "the edit changes nothing.");
    }
    let not_utf8: Vec<_> = changes.iter().filter(|change| !fit::is_utf8(change)).cloned().collect();
    if !not_utf8.is_empty() {
        let cause = format!(
            "the file is not UTF-8, and {title}'s tool cannot write it without damaging its text. \
             Use a command that keeps its other bytes, or ask the user whether to convert it."
        );
        return of_changes(&not_utf8, "encoding", &cause);
    }
    if !may_quote {
        let cause = format!(
            "{title}'s tool would not write what this edit means. Read the file, and send an edit \
             that quotes the lines to change exactly, with the lines around them."
        );
        return of_changes(changes, "inexact_edit", &cause);
    }
    let cause = format!(
        "{title}'s tool cannot write this change exactly, as happens with unusual line endings. \
         Send a smaller edit, or use a command that keeps the file's other bytes."
    );
    of_changes(changes, "tool_cannot_write", &cause)
}

/// Names only the denied paths, if there are any, since the rest of the edit was not judged.
pub(super) fn of_denied(problems: &[Problem], directory: &Path) -> Option<Refusal> {
    let denied = problems.iter().filter(|problem| problem.code == ErrorCode::Denied);
    let names: Vec<_> = denied.filter_map(|problem| problem.path.as_deref()).collect();
    (!names.is_empty()).then(|| Refusal {
        message: format!("{OPENING}\n{}: {}", names.join(", "), cause(ErrorCode::Denied)),
        paths: names.iter().map(|name| resolve(directory, name)).collect(),
        codes: BTreeSet::from([ErrorCode::Denied.to_string()]),
    })
}

/// Every agent's tool writes through a link, and so would destroy the link's target.
pub(super) fn replaces_link(changes: &[FileChange]) -> Refusal {
    let links: Vec<_> = changes.iter().filter(|change| change.replaces_link).cloned().collect();
    let cause = "it is a symbolic link. Delete it in one call, and create the file in the next.";
    of_changes(&links, "tool_cannot_write", cause)
}

pub(super) fn changed_meanwhile(changes: &[FileChange]) -> Refusal {
    of_changes(changes, "file_changed", "the file changed during the check. Send the edit again.")
}

pub(super) fn of_changes(changes: &[FileChange], code: &str, cause: &str) -> Refusal {
    let names: Vec<_> = changes.iter().map(|change| change.name.as_str()).collect();
    Refusal {
        message: format!("{OPENING}\n{}: {cause}", names.join(", ")),
        paths: changes.iter().map(|change| change.path.clone()).collect(),
        codes: BTreeSet::from([code.to_owned()]),
    }
}
