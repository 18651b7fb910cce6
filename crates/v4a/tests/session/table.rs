//! Runs `table.json`, which the other languages run too.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;
use v4a::{AsyncSession, Choice, Error, Host, Plan, Session};

use crate::{Files, applied_by_git, code, now, read_files, write_files};

type Texts = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Table {
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    name: String,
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
    write: Texts,
    paths: Option<Vec<PathBuf>>,
    error: Option<String>,
    files: Option<Texts>,
}

trait Subject {
    fn plan(&mut self, step: &Step) -> Result<Plan, Error>;
    fn apply(&mut self, step: &Step) -> Result<(), Error>;
    fn commit(&mut self, plan: Plan) -> Result<(), Error>;
    fn undo(&mut self) -> Result<(), Error>;
    fn diff(&self) -> Vec<u8>;
}

impl Subject for Session {
    fn plan(&mut self, step: &Step) -> Result<Plan, Error> {
        Session::plan(&self.clone().in_directory(&step.workdir), &step.patch)
    }
    fn apply(&mut self, step: &Step) -> Result<(), Error> {
        Session::apply(&self.clone().in_directory(&step.workdir), &step.patch).map(drop)
    }
    fn commit(&mut self, plan: Plan) -> Result<(), Error> {
        Session::commit(self, plan).map(drop)
    }
    fn undo(&mut self) -> Result<(), Error> {
        Session::undo(self).map(drop)
    }
    fn diff(&self) -> Vec<u8> {
        Session::diff(self)
    }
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

fn call(step: &Step, dry_run: bool) -> serde_json::Value {
    let (patch, workdir) = (&step.patch, &step.workdir);
    json!({"type": "custom_tool_call", "call_id": "c", "input": patch, "workdir": workdir, "dry_run": dry_run})
}

impl Subject for AsyncSession<Directory> {
    fn plan(&mut self, step: &Step) -> Result<Plan, Error> {
        now(self.handle(&call(step, true))).result.map(|report| report.plan().unwrap().clone())
    }
    fn apply(&mut self, step: &Step) -> Result<(), Error> {
        now(self.handle(&call(step, false))).result.map(drop)
    }
    fn commit(&mut self, plan: Plan) -> Result<(), Error> {
        now(AsyncSession::commit(self, plan)).map(drop)
    }
    fn undo(&mut self) -> Result<(), Error> {
        now(AsyncSession::undo(self)).map(drop)
    }
    fn diff(&self) -> Vec<u8> {
        AsyncSession::diff(self)
    }
}

fn bytes(texts: &Texts) -> Files {
    texts.iter().map(|(path, text)| (path.clone(), text.clone().into())).collect()
}

fn run_case(case: &Case, root: &Path, mut subject: impl Subject) {
    let (mut expected, mut plan) = (bytes(&case.files), None::<Plan>);
    for (number, step) in (1..).zip(&case.steps) {
        let context = format!("{}, step {number}", case.name);
        let result = match (&*step.r#do, plan.clone(), step.only.clone()) {
            ("plan", ..) => subject.plan(step).map(|made| plan = Some(made)),
            ("commit", Some(plan), Some(only)) => plan.only(only).and_then(|it| subject.commit(it)),
            ("commit", Some(plan), None) => subject.commit(plan),
            ("apply", ..) => subject.apply(step),
            ("undo", ..) => subject.undo(),
            ("edit" | "diff", ..) => Ok(()),
            _ => panic!("{context}: not a step"),
        };
        write_files(root, &bytes(&step.write));
        expected = step.files.as_ref().map_or(expected, bytes);
        assert_eq!(result.err().map(code), step.error.as_deref(), "{context}");
        assert_eq!(read_files(root), expected, "{context}");
        if let Some(paths) = &step.paths {
            let paths: Vec<_> = paths.iter().map(|path| root.join(path)).collect();
            assert_eq!(plan.as_ref().unwrap().paths(), paths, "{context}");
        }
        if step.r#do == "diff" {
            assert_eq!(applied_by_git(&bytes(&case.files), &subject.diff()), expected, "{context}");
        }
    }
}

fn run_table<S: Subject>(open: impl Fn(&Path) -> S) {
    for case in serde_json::from_str::<Table>(include_str!("table.json")).unwrap().cases {
        let scratch = tempfile::tempdir().unwrap();
        let root = v4a::Workspace::open(&scratch, v4a::Options::safe()).unwrap().root().to_owned();
        write_files(&root, &bytes(&case.files));
        run_case(&case, &root, open(&root));
    }
}

#[test]
fn the_table_passes_on_disk() {
    run_table(|root| Session::open(root).unwrap());
}

#[test]
fn the_table_passes_on_a_host() {
    run_table(|root| {
        AsyncSession::with_options(Directory(root.into()), Some(root), v4a::Options::safe())
    });
}
