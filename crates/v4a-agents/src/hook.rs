//! `v4a hook`: lets an agent's call pass, rewrites it, or refuses it.
//!
//! 1. v4a plans the edit as the `safe` profile would make it. If it refuses, so does the hook.
//! 2. If the agent's tool would write the planned bytes, the call passes untouched.
//! 3. Otherwise exact forms of the edit are tried, from the narrowest up. The first from which the
//!    tool would write the planned bytes replaces the call.
//! 4. Failing that, the form with the smallest [harmless difference](fit) is taken, and failing
//!    that the call is refused.
//!
//! Whenever v4a cannot judge a call, it passes.

mod exact_patch;
mod exact_replacement;
mod fit;
mod privacy;
mod refusal;

use std::collections::BTreeSet;
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::Value;
use v4a::ErrorCode;

use self::fit::Fit;
use self::privacy::{Privacy, Quotable};
use self::refusal::Refusal;
use crate::agents::{self, Agent, Answer, FileBytes};
use crate::edit::{Call, Edit};
use crate::log::{self, Action};
use crate::places::resolve;
use crate::planning::{Failure, FileChange, Planned, Planner};
use crate::rules::Rules;
use crate::{HookArgs, places, writer};

/// After this long the hook should give up and let the call pass. The agents wait twice as long.
pub const TIME_LIMIT: Duration = Duration::from_secs(5);

/// How often an edit is planned while its files keep changing.
const MOST_ATTEMPTS: usize = 3;

/// With these errors the edit is outside the project, or v4a could not examine it.
const CANNOT_JUDGE: [ErrorCode; 7] = [
    ErrorCode::OutsideRoot,
    ErrorCode::ProtectedPath,
    ErrorCode::BadDirectory,
    ErrorCode::TooLarge,
    ErrorCode::Io,
    ErrorCode::Locked,
    ErrorCode::UnknownEnvironment,
];

/// The reply to an agent's message about a tool call. `None` lets the call pass.
pub fn answer(args: &HookArgs, message: &[u8]) -> Option<Value> {
    let agent = agents::named(&args.agent)?;
    log::note_run(&args.agent);
    let message: Value = serde_json::from_slice(message).ok()?;
    let call = agent.call(&message)?;
    let tools = &agent.about().tools;
    let mut edit = tools.read(&call)?;
    if let Edit::Replace { path, .. } | Edit::Write { path, .. } = &mut edit
        && let Some(meant) = agent.path_meant(path, call.directory)
    {
        *path = meant.to_str()?.to_owned();
    }
    if is_left_to_agent(agent, &call, &edit) {
        return None;
    }
    let project = places::project_of(call.session_directory);
    let add_replaces_files = tools.patch.as_ref().is_some_and(|tool| tool.add_replaces_files);
    let judge = Judge {
        agent,
        call: &call,
        rules: &args.rules,
        planner: Planner::open(project, call.directory, &args.rules, add_replaces_files)?,
        privacy: Privacy { agent, message: &message, project },
    };
    let answer = match judge.decide(&edit)? {
        Verdict::Rewrite { edit, bytes, paths, repairs } => {
            let arguments = tools.arguments(&call, &edit)?;
            log::record(&args.agent, Action::Repaired, &paths, repairs);
            Answer::Rewrite { arguments, bytes }
        }
        Verdict::Refuse(refusal) => {
            log::record(&args.agent, Action::Refused, &refusal.paths, refusal.codes);
            Answer::Refuse(refusal.message)
        }
    };
    Some(agent.reply(answer))
}

/// Whether only the agent can say what this call means.
fn is_left_to_agent(agent: &dyn Agent, call: &Call<'_>, edit: &Edit) -> bool {
    if let Edit::Write { path, .. } = edit
        && agent.about().tools.write.as_ref().is_some_and(|tool| !tool.replaces_files)
        && resolve(call.directory, path).exists()
    {
        // The agent's own refusal says what its model can do instead.
        return true;
    }
    let is_notebook = |path: &str| path.to_ascii_lowercase().ends_with(".ipynb");
    let paths = edit.paths();
    !paths.is_empty() && paths.into_iter().all(is_notebook)
}

enum Verdict {
    Rewrite {
        edit: Edit,
        bytes: Option<FileBytes>,
        paths: BTreeSet<PathBuf>,
        repairs: BTreeSet<String>,
    },
    Refuse(Refusal),
}

struct Judge<'a> {
    agent: &'static dyn Agent,
    call: &'a Call<'a>,
    rules: &'a Rules,
    planner: Planner<'a>,
    privacy: Privacy<'a>,
}

impl Judge<'_> {
    /// `None` lets the call pass.
    fn decide(&self, edit: &Edit) -> Option<Verdict> {
        let mut plan = self.planner.plan(edit);
        let mut attempts = 0;
        loop {
            let planned = match plan {
                Ok(planned) => planned,
                Err(failure) => return self.refuse(edit, failure),
            };
            let verdict = self.compare(edit, &planned)?;
            // Another call may have changed a file between the plan and the comparison, and a
            // rewritten call would then undo that change.
            plan = self.planner.plan(edit);
            if plan.as_ref().is_ok_and(|again| *again == planned) {
                return Some(verdict);
            }
            attempts += 1;
            if attempts == MOST_ATTEMPTS {
                return Some(Verdict::Refuse(refusal::changed_meanwhile(&planned.changes)));
            }
        }
    }

    /// Finds the form of the edit from which the agent's tool writes what v4a has planned.
    fn compare(&self, edit: &Edit, planned: &Planned) -> Option<Verdict> {
        if planned.changes.iter().any(|change| change.replaces_link) {
            return Some(Verdict::Refuse(refusal::replaces_link(&planned.changes)));
        }
        if let (Edit::Replace { replacements, .. }, [file]) = (edit, &planned.changes[..])
            && let Some(doubt) = replacements.iter().find_map(|it| self.agent.doubt(file, it))
        {
            return Some(Verdict::Refuse(refusal::of_changes(
                &planned.changes,
                "altered_by_agent",
                doubt,
            )));
        }
        let (changes, bytes) = self.as_tool_sees(&planned.changes);
        let fit = |form: &Edit| fit::of(self.agent, form, self.call.directory, &changes);
        if bytes.is_none() && fit(edit) == Fit::Exact {
            return None;
        }

        let sent = edit.text();
        let is_quotable = |path: &Path| !path.exists() || self.privacy.may_quote(path);
        let is_public = changes.iter().all(|change| is_quotable(&change.path));
        let quotable = if is_public { Quotable::Anything } else { Quotable::WordsOf(&sent) };
        let forms = iter::once(edit.clone()).chain(self.exact_forms(edit, &changes, quotable));
        let Some(form) = fit::best(forms, fit) else {
            return Some(Verdict::Refuse(refusal::unwritable(self.agent, &changes, is_public)));
        };
        if bytes.is_none() && form == *edit {
            return None;
        }
        let paths = changes.iter().map(|change| change.path.clone()).collect();
        Some(Verdict::Rewrite { edit: form, bytes, paths, repairs: planned.repairs.clone() })
    }

    fn refuse(&self, edit: &Edit, failure: Failure) -> Option<Verdict> {
        let Failure::Refused { message, problems } = failure else { return None };
        if problems.iter().any(|problem| CANNOT_JUDGE.contains(&problem.code)) {
            return refusal::of_denied(&problems, self.call.directory).map(Verdict::Refuse);
        }
        let tools = &self.agent.about().tools;
        let context = refusal::Context { edit, tools, directory: self.call.directory };
        Some(Verdict::Refuse(context.refusal(message, &problems, &self.privacy)))
    }

    /// A tool that accepts bytes edits the decoded text of a file that is not UTF-8.
    fn as_tool_sees(&self, changes: &[FileChange]) -> (Vec<FileChange>, Option<FileBytes>) {
        if self.call.accepts_bytes
            && let [change] = changes
            && !fit::is_utf8(change)
            && let Some(after) = &change.after
        {
            let text = self.rules.decode(change.before.as_deref().unwrap_or_default());
            let decoded = FileChange {
                before: change.before.as_ref().map(|_| text.clone().into()),
                after: Some(self.rules.decode(after).into()),
                ..change.clone()
            };
            let bytes = FileBytes { before: change.before.clone(), text, after: after.clone() };
            return (vec![decoded], Some(bytes));
        }
        (changes.to_vec(), None)
    }

    /// Calls of the same tool that quote the files exactly, from the narrowest up.
    fn exact_forms<'a>(
        &self,
        edit: &Edit,
        changes: &'a [FileChange],
        quotable: Quotable<'a>,
    ) -> Box<dyn Iterator<Item = Edit> + 'a> {
        if let Edit::Patch(_) = edit {
            return Box::new(exact_patch::forms(changes, quotable).map(Edit::Patch));
        }
        let [FileChange { name, before, after: Some(after), .. }] = changes else {
            return Box::new(iter::empty());
        };
        if let Edit::Write { .. } = edit {
            let content = String::from_utf8(after.clone());
            let content = content.unwrap_or_else(|_| self.rules.decode(after));
            return Box::new(iter::once(Edit::Write { path: name.clone(), content }));
        }
        let tool = self.agent.about().tools.replace.as_ref();
        let takes_several = tool.is_some_and(|tool| tool.list.is_some());
        let before = self.rules.decode(before.as_deref().unwrap_or_default());
        let after = self.rules.decode(after);
        // Most tools match a line feed to any line ending, but some need the file's own.
        let mut texts = vec![(writer::to_lf(&before), writer::to_lf(&after)), (before, after)];
        texts.dedup();
        let forms = texts.into_iter().flat_map(move |(before, after)| {
            exact_replacement::forms(before, after, takes_several, quotable)
        });
        Box::new(forms.map(|replacements| Edit::Replace {
            path: name.clone(),
            replacements,
            all: false,
        }))
    }
}
