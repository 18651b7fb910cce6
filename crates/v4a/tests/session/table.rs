//! Runs `table.json`, which the other languages run too.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};
use v4a::{
    AsyncSession, Checkpoint, Choice, Deny, Error, Host, LineRange, Options, Plan, Reply, Response,
    Session, Undo, ViewOptions, Workspace,
};

use crate::{Files, applied_by_git, code, now, read_files, write_files};

type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Table {
    cases: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    deny: Vec<String>,
    guard_reads: bool,
    files: Texts,
    steps: Vec<Step>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    r#do: String,
    patch: String,
    workdir: String,
    only: Option<Vec<Choice>>,
    amend: Texts,
    note: Option<String>,
    reject: Option<String>,
    input: Value,
    call: Option<Value>,
    reply: Option<Value>,
    path: String,
    lines: Option<LineRange>,
    to: bool,
    since: bool,
    merge: bool,
    write: Texts,
    paths: Option<Vec<PathBuf>>,
    error: Option<String>,
    files: Option<Texts>,
    says: Vec<String>,
    never: Vec<String>,
}

enum Subject {
    OnDisk(Session),
    OnHost(AsyncSession<Directory>),
}

/// Makes the same call of either kind of session. With `now`, that of a host is awaited.
macro_rules! ask {
    ($subject:expr, $($wait:ident)? . $method:ident $arguments:tt) => {
        match $subject {
            Subject::OnDisk(session) => session.$method $arguments,
            Subject::OnHost(session) => $($wait)?(session.$method $arguments),
        }
    };
}

struct Directory(PathBuf);

impl Host for Directory {
    async fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        std::fs::read(self.0.join(path)).map(Some)
    }
    async fn write(&self, path: &str, data: &[u8]) -> io::Result<()> {
        write_files(&self.0, &[(path.into(), data.into())].into());
        Ok(())
    }
    async fn remove(&self, path: &str) -> io::Result<()> {
        std::fs::remove_file(self.0.join(path))
    }
}

struct Follower {
    subject: Subject,
    plan: Option<Plan>,
    checkpoint: Option<Checkpoint>,
}

impl Follower {
    /// The step's message, or its diff.
    fn follow(&mut self, step: &Step) -> Result<String, Error> {
        let subject = &mut self.subject;
        let response = match &*step.r#do {
            "plan" | "apply" => {
                let (patch, workdir, dry_run) = (&step.patch, &step.workdir, step.r#do == "plan");
                let call = json!({"type": "custom_tool_call", "call_id": "c", "input": patch, "workdir": workdir, "dry_run": dry_run});
                ask!(subject, now.handle(&call)).result?
            }
            "call" => {
                let call = json!({"type": "tool_use", "id": "c", "input": step.input});
                let Reply { message, result, .. } =
                    ask!(subject, now.handle(step.call.as_ref().unwrap_or(&call)));
                assert!(step.reply.as_ref().is_none_or(|reply| *reply == message), "{message}");
                result?
            }
            "commit" if step.reject.is_some() => {
                ask!(
                    subject,
                    now.handle(
                        &json!({"type": "v4a.commit", "call_id": "c", "reject": step.reject})
                    )
                )
                .result?
            }
            "commit" => {
                let mut plan = self.plan.clone().unwrap();
                plan = step.only.clone().map_or(Ok(plan.clone()), |only| plan.only(only))?;
                plan = step
                    .amend
                    .iter()
                    .try_fold(plan, |plan, (path, text)| plan.amend_text(path, text))?;
                plan = step.note.iter().fold(plan, |plan, note| plan.with_note(note));
                Response::Committed(ask!(subject, now.commit(plan))?)
            }
            "undo" => {
                let how = self.checkpoint.filter(|_| step.to).map(Undo::to).unwrap_or_default();
                let how = if step.merge { how.merging() } else { how };
                Response::Committed(ask!(subject, now.undo_with(how))?)
            }
            "view" => {
                let options = ViewOptions { lines: step.lines, max_characters: None };
                return ask!(subject, now.view(&step.path, options));
            }
            "mark_read" if let Some(lines) = step.lines => {
                return ask!(subject, now.mark_lines_read(&step.path, lines))
                    .map(|()| String::new());
            }
            "mark_read" => return ask!(subject, now.mark_read(&step.path)).map(|()| String::new()),
            "checkpoint" => {
                self.checkpoint = Some(ask!(subject, .checkpoint()));
                return Ok(String::new());
            }
            "diff" if step.since => {
                return ask!(subject, .diff_since(self.checkpoint.unwrap())).map(text);
            }
            "diff" => return Ok(text(ask!(subject, .diff()))),
            "edit" => return Ok(String::new()),
            other => panic!("{other} is not a step"),
        };
        if let Response::Planned(plan) = &response {
            self.plan = Some(plan.clone());
        }
        Ok(response.to_string())
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn bytes(texts: &Texts) -> Files {
    texts.iter().map(|(path, text)| (path.clone(), text.clone().into())).collect()
}

fn run_case(case: &Case, root: &Path, subject: Subject) {
    let (mut expected, mut follower) =
        (bytes(&case.files), Follower { subject, plan: None, checkpoint: None });
    for (number, step) in (1..).zip(&case.steps) {
        let result = follower.follow(step);
        let said = result.as_ref().map_or_else(Error::to_string, String::clone);
        let context = format!("{}, step {number}:\n{said}", case.name);
        write_files(root, &bytes(&step.write));
        expected = step.files.as_ref().map_or(expected, bytes);
        assert_eq!(result.err().map(code), step.error.as_deref(), "{context}");
        assert_eq!(read_files(root), expected, "{context}");
        assert!(step.says.iter().all(|it| said.contains(it)), "{context}");
        assert!(!step.never.iter().any(|it| said.contains(it)), "{context}");
        if let Some(paths) = &step.paths {
            let paths: Vec<_> = paths.iter().map(|path| root.join(path)).collect();
            assert_eq!(follower.plan.as_ref().unwrap().paths(), paths, "{context}");
        }
        if step.r#do == "diff" && !step.since {
            assert_eq!(applied_by_git(&bytes(&case.files), said.as_bytes()), expected, "{context}");
        }
    }
}

fn run_table(open: impl Fn(&Path, Options, bool) -> Subject) {
    for case in serde_json::from_str::<Table>(include_str!("table.json")).unwrap().cases {
        let (scratch, mut options) = (tempfile::tempdir().unwrap(), Options::safe());
        options.apply.deny = Deny::new(&case.deny).unwrap();
        let root = Workspace::open(&scratch, Options::safe()).unwrap().root().to_owned();
        write_files(&root, &bytes(&case.files));
        run_case(&case, &root, open(&root, options, case.guard_reads));
    }
}

#[test]
fn the_table_passes_on_disk() {
    run_table(|root, options, guards| {
        let session = Session::new(Workspace::open(root, options).unwrap());
        Subject::OnDisk(if guards { session.guarding_reads() } else { session })
    });
}

#[test]
fn the_table_passes_on_a_host() {
    for concurrency in [1, 8] {
        run_table(|root, options, guards| {
            let session = AsyncSession::with_options(Directory(root.into()), Some(root), options)
                .with_concurrency(concurrency);
            Subject::OnHost(if guards { session.guarding_reads() } else { session })
        });
    }
}
