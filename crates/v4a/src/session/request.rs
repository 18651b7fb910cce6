//! What a harness can ask of a session, and what it gets back.
//!
//! JSON Lines, Python and TypeScript all send these same requests. The types of the two languages are
//! generated from them, by way of `docs/session.schema.json`.

use std::collections::BTreeMap;
use std::fmt;
use std::io;
use std::path::PathBuf;

use serde::Deserialize;
use v4a_parser::Patch;

use super::apply::Run;
use super::history::Checkpoint;
use super::undo::Undo;
use super::view::{LineRange, ViewOptions};
use crate::json::{self, Outcome, Parsed};
use crate::words::Subject;
use crate::{Choice, Error, ErrorKind, FileChange, Options, Plan, Progress, Rejection, Report};

/// A request of the harness. A field that is not known is an error: it may be a misspelt rejection.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "SessionRequest"))]
#[serde(tag = "type", deny_unknown_fields)]
pub(crate) enum Request {
    /// Works out what an edit would do, and writes nothing.
    #[serde(rename = "v4a.plan")]
    Plan {
        edit: EditInput,
        #[serde(default)]
        workdir: PathBuf,
    },
    /// Plans and commits an edit.
    #[serde(rename = "v4a.apply")]
    Apply {
        edit: EditInput,
        #[serde(default)]
        workdir: PathBuf,
    },
    /// Commits or rejects a plan, after a reviewer's changes.
    #[serde(rename = "v4a.commit")]
    Commit {
        only: Option<Vec<Choice>>,
        /// The new text of each file, by its path.
        #[serde(default)]
        amend: BTreeMap<String, String>,
        note: Option<String>,
        /// The reason not to commit it.
        reject: Option<String>,
    },
    /// Gives a plan's texts and changed lines.
    #[serde(rename = "v4a.file_changes")]
    FileChanges {},
    /// Undoes the last commit, or all since a checkpoint.
    #[serde(rename = "v4a.undo")]
    Undo {
        to: Option<u64>,
        #[serde(default)]
        merge: bool,
    },
    /// Gives the net difference of all commits, or of those since a checkpoint.
    #[serde(rename = "v4a.diff")]
    Diff { since: Option<u64>, environment_id: Option<String> },
    /// Gives the number of this moment in the history.
    #[serde(rename = "v4a.checkpoint")]
    Checkpoint {},
    /// Takes note that the model has seen a file, or some of its lines.
    #[serde(rename = "v4a.mark_read")]
    MarkRead {
        path: String,
        lines: Option<LineRange>,
        #[serde(default)]
        workdir: PathBuf,
    },
    /// Shows a file's numbered lines, or lists a directory.
    #[serde(rename = "v4a.view")]
    View {
        path: String,
        lines: Option<LineRange>,
        max_characters: Option<usize>,
        #[serde(default)]
        workdir: PathBuf,
    },
}

/// An edit, in any of its forms.
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum EditInput {
    /// A patch's text.
    Patch(String),
    /// The start of a patch that is still arriving.
    Unfinished(String),
    /// A patch as `v4a parse` prints it.
    Parsed(Parsed<'static>),
    /// Replacements, insertions and writes, as one commit.
    Edits(Vec<json::Edit>),
}

/// What a request or a tool call has come to. It displays as the text for the model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Response {
    /// An edit or an undo was committed.
    Committed(Report),
    /// An edit was planned, as in a dry run.
    Planned(Plan),
    /// A plan's texts and changed lines.
    FileChanges(Vec<FileChange>),
    /// A session's net difference, in git's format.
    Diff(Vec<u8>),
    /// A moment in the history.
    Checkpoint(Checkpoint),
    /// A view, or nothing for a request that has no result.
    Text(String),
}

impl Response {
    /// The response as JSON, with its diff.
    pub fn to_json(&self) -> Outcome {
        let plain = || Outcome::new(true, self.to_string());
        match self {
            Self::Committed(report) => report.to_json().with_diff(&report.git_diff()),
            Self::Planned(plan) => plan.to_json().with_diff(&plan.diff()),
            Self::Diff(diff) => plain().with_diff(diff),
            Self::FileChanges(_) | Self::Checkpoint(_) | Self::Text(_) => plain().with_diff(b""),
        }
    }
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Committed(report) => report.fmt(f),
            Self::Planned(plan) => plan.fmt(f),
            Self::FileChanges(_) => Ok(()),
            Self::Diff(diff) => f.write_str(&String::from_utf8_lossy(diff)),
            Self::Checkpoint(Checkpoint(number)) => number.fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

impl Run<'_> {
    /// `plan` is the plan that the request is about, if it has one.
    pub(crate) async fn perform(
        &self,
        request: Request,
        plan: Option<Plan>,
    ) -> Result<Response, Error> {
        let options = self.state.options();
        let no_plan =
            || self.state.error(ErrorKind::UnknownPlan(self.call_id.unwrap_or("").into()));
        match request {
            Request::Plan { mut edit, workdir } => {
                self.plan(&edit.take_patch(options)?, &workdir).await.map(Response::Planned)
            }
            Request::Apply { mut edit, workdir } => {
                self.apply(&edit.take_patch(options)?, &workdir).await.map(Response::Committed)
            }
            Request::Commit { reject: Some(reason), .. } => {
                let subject = plan.map_or(Subject::Edit, |plan| plan.subject());
                Err(self.state.error(Rejection::new(reason)).of(subject))
            }
            Request::Commit { only, amend, note, reject: None } => {
                let plan = reviewed(plan.ok_or_else(no_plan)?, only, amend, note)?;
                self.commit(plan).await.map(Response::Committed)
            }
            Request::FileChanges {} => {
                Ok(Response::FileChanges(plan.ok_or_else(no_plan)?.file_changes()))
            }
            Request::Undo { to, merge } => {
                self.undo(Undo { to: to.map(Checkpoint), merge }).await.map(Response::Committed)
            }
            Request::Diff { since, environment_id } => self
                .state
                .diff(environment_id.as_deref(), since.map(Checkpoint))
                .map(Response::Diff),
            Request::Checkpoint {} => Ok(Response::Checkpoint(self.state.checkpoint())),
            Request::MarkRead { path, lines, workdir } => {
                self.mark_read(&path, &workdir, lines).await?;
                Ok(Response::Text(String::new()))
            }
            Request::View { path, lines, max_characters, workdir } => {
                let options = ViewOptions { lines, max_characters };
                self.view(&path, &workdir, options).await.map(Response::Text)
            }
        }
    }
}

fn reviewed(
    mut plan: Plan,
    only: Option<Vec<Choice>>,
    amend: BTreeMap<String, String>,
    note: Option<String>,
) -> Result<Plan, Error> {
    if let Some(choices) = only {
        plan = plan.only(choices)?;
    }
    for (path, text) in amend {
        plan = plan.amend_text(path, &text)?;
    }
    Ok(note.map(|note| plan.with_note(note)).unwrap_or(plan))
}

impl EditInput {
    /// A patch's text stays here, since the patch borrows from it.
    pub(crate) fn take_patch(&mut self, options: &Options) -> Result<Patch<'_>, Error> {
        match self {
            Self::Patch(text) => crate::parse(text, options),
            Self::Unfinished(text) => {
                let mut progress = Progress::new(options);
                progress.push(text);
                Ok(progress.patch().into_owned())
            }
            Self::Parsed(parsed) => {
                let patch = parsed.clone().into_patch();
                patch.map_err(|why| Error::new(ErrorKind::Input(io::Error::other(why)), options))
            }
            Self::Edits(edits) => Ok(edits.drain(..).map(Patch::from).collect()),
        }
    }
}
