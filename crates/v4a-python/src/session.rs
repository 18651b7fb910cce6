//! Sessions: the library's binding, with the GIL released. `python/v4a/_session.py` drives the jobs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use v4a::binding::{self, Answer, Finished, Need, PatchInput, Step, Task};

use crate::{Settings, refused, to_json};

/// A signal that any thread can raise to stop a call.
#[pyclass(frozen, module = "v4a")]
pub(crate) struct Cancel(v4a::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self(v4a::Cancel::new())
    }

    /// Raises the signal, for good.
    fn cancel(&self) {
        self.0.cancel();
    }
}

#[pyclass(frozen)]
pub(crate) struct Core(binding::Core);

#[pymethods]
impl Core {
    #[staticmethod]
    fn on_disk(
        py: Python<'_>,
        root: PathBuf,
        environments: BTreeMap<String, PathBuf>,
        settings: Settings,
    ) -> PyResult<Self> {
        let options = settings.options()?;
        py.detach(|| binding::Core::on_disk(&root, &environments, &options))
            .map(Self)
            .map_err(refused)
    }

    #[staticmethod]
    fn on_host(root: Option<PathBuf>, settings: Settings) -> PyResult<Self> {
        Ok(Self(binding::Core::on_host(root.as_deref(), settings.options()?)))
    }

    fn configured(&self, asks_approval: bool, history_bytes: Option<usize>) -> Self {
        Self(self.0.clone().configured(asks_approval, history_bytes))
    }

    fn guarded(&self, guards_reads: bool, concurrency: usize) -> Self {
        Self(self.0.clone().guarded(guards_reads, concurrency))
    }

    fn checkpoint(&self, py: Python<'_>) -> u64 {
        py.detach(|| self.0.checkpoint())
    }

    fn diff(&self, py: Python<'_>, since: Option<u64>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.diff(since)).map_err(refused)
    }

    fn patch(
        &self,
        patch: String,
        is_parsed: bool,
        directory: PathBuf,
        is_dry_run: bool,
        cancel: Option<&Cancel>,
    ) -> Job {
        let input = if is_parsed { PatchInput::Parsed(patch) } else { PatchInput::Text(patch) };
        let task = if is_dry_run { Task::Plan } else { Task::Apply };
        self.start(task(input, directory), cancel)
    }

    fn commit(&self, plan: &Plan, cancel: Option<&Cancel>) -> Job {
        self.start(Task::Commit(Box::new(plan.plan.clone())), cancel)
    }

    fn reject(&self, reason: String) -> Job {
        self.start(Task::Reject(reason), None)
    }

    fn undo(&self, to: Option<u64>, merge: bool, cancel: Option<&Cancel>) -> Job {
        self.start(Task::Undo(to, merge), cancel)
    }

    fn mark_read(&self, path: PathBuf, directory: PathBuf) -> Job {
        self.start(Task::MarkRead(path.to_string_lossy().into(), directory), None)
    }

    fn call(&self, call: String, cancel: Option<&Cancel>) -> Job {
        self.start(Task::Call(call), cancel)
    }

    fn command(&self, call_id: String, argv: Vec<String>, cancel: Option<&Cancel>) -> Job {
        self.start(Task::Command(call_id, argv), cancel)
    }
}

impl Core {
    fn start(&self, task: Task, cancel: Option<&Cancel>) -> Job {
        let own = v4a::Cancel::new();
        let either = cancel.map_or_else(|| own.clone(), |given| given.0.or(&own));
        Job { job: Mutex::new(self.0.start(task, Some(either))), core: self.0.clone(), cancel: own }
    }
}

#[pyclass(frozen)]
pub(crate) struct Job {
    job: Mutex<binding::Job>,
    core: binding::Core,
    cancel: v4a::Cancel,
}

/// What a job needs or has come to: a kind, a path or JSON, and bytes or an object.
type Stepped = (&'static str, String, Option<Payload>);

/// What comes with the name of an answer.
#[derive(FromPyObject)]
enum Given {
    Bytes(PyBackedBytes),
    Plan(Py<Plan>),
}

#[derive(IntoPyObject)]
enum Payload {
    Bytes(Vec<u8>),
    Plan(Py<Plan>),
    Report(Py<Report>),
}

#[pymethods]
impl Job {
    /// Makes the job stop at its next chance, and roll back.
    fn cancel(&self) {
        self.cancel.cancel();
    }

    /// What it needs next, or else just what it has come to.
    fn step(
        &self,
        py: Python<'_>,
        answers: Vec<(String, Option<Given>)>,
    ) -> PyResult<Vec<Stepped>> {
        let answer = |(name, given): (String, _)| match given {
            Some(Given::Plan(it)) => Answer::Verdict(Ok(Box::new(it.get().plan.clone()))),
            Some(Given::Bytes(data)) => binding::answer(&name, Some(&data)),
            None => binding::answer(&name, None),
        };
        let answers = answers.into_iter().map(answer).collect();
        let step =
            py.detach(|| self.job.lock().unwrap_or_else(PoisonError::into_inner).step(answers));
        let plan = |plan| Py::new(py, Plan { plan, core: self.core.clone() }).map(Payload::Plan);
        let describe = |need| {
            Ok(match need {
                Need::Read(path) => ("read", path, None),
                Need::Write(path, data) => ("write", path, Some(Payload::Bytes(data))),
                Need::Remove(path) => ("remove", path, None),
                Need::Approve(it) => ("approve", String::new(), Some(plan(*it)?)),
            })
        };
        let finished = match step.ok_or_else(|| PyValueError::new_err("the job is finished"))? {
            Step::Needs(needs) => return needs.into_iter().map(describe).collect(),
            Step::Finished(finished) => finished.map_err(refused)?,
        };
        Ok(vec![match finished {
            Finished::Plan(it) => ("finished", String::new(), Some(plan(*it)?)),
            Finished::Report(report) => {
                let outcome = to_json(&report.to_json());
                ("finished", outcome, Some(Payload::Report(Py::new(py, Report(report))?)))
            }
            Finished::Reply(reply) => {
                ("finished", reply.map(|reply| reply.message.to_string()).unwrap_or_default(), None)
            }
        }])
    }
}

#[pyclass(frozen)]
pub(crate) struct Report(v4a::Report);

#[pymethods]
impl Report {
    fn diff(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.git_diff())
    }
}

#[pyclass(frozen)]
pub(crate) struct Plan {
    plan: v4a::Plan,
    core: binding::Core,
}

#[pymethods]
impl Plan {
    fn content(&self, path: PathBuf) -> PyResult<Option<Vec<u8>>> {
        Ok(self.plan.content(path).map_err(refused)?.map(|content| content.bytes().into()))
    }

    fn amend(&self, path: PathBuf, content: &[u8]) -> PyResult<Self> {
        Ok(Self { plan: self.plan.amend(path, content).map_err(refused)?, core: self.core.clone() })
    }

    fn with_note(&self, note: &str) -> Self {
        Self { plan: self.plan.with_note(note), core: self.core.clone() }
    }

    /// Its paths, its diff, its outcome and its call's ID.
    fn summary(&self, py: Python<'_>) -> (Vec<PathBuf>, Vec<u8>, String, Option<&str>) {
        let Self { plan, core } = self;
        let paths = core.paths(plan).into_iter().map(Into::into);
        (paths.collect(), py.detach(|| plan.diff()), to_json(&plan.to_json()), plan.call_id())
    }

    fn only(&self, py: Python<'_>, choices: &str) -> PyResult<Self> {
        let plan = py.detach(|| self.core.only(&self.plan, choices)).map_err(refused)?;
        Ok(Self { plan, core: self.core.clone() })
    }

    /// For each file its old and new path, and its edits as JSON.
    fn text_edits(&self, py: Python<'_>) -> Vec<(Option<PathBuf>, Option<PathBuf>, String)> {
        let describe = |file: v4a::FileEdits| {
            (file.old_path, file.new_path, serde_json::json!(file.edits).to_string())
        };
        py.detach(|| self.core.text_edits(&self.plan).into_iter().map(describe).collect())
    }
}
