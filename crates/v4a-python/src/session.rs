//! Sessions: the library's binding, with the GIL released. `python/v4a/_session.py` drives the jobs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use v4a::binding::{self, Finished, Need, PatchInput, Step, Task};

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

    fn diff(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.diff())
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

    fn undo(&self, cancel: Option<&Cancel>) -> Job {
        self.start(Task::Undo, cancel)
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

    fn step(&self, py: Python<'_>, kind: &str, data: Option<PyBackedBytes>) -> PyResult<Stepped> {
        let answer = binding::answer(kind, data.as_deref());
        let step =
            py.detach(|| self.job.lock().unwrap_or_else(PoisonError::into_inner).step(answer));
        let plan = |plan| Py::new(py, Plan { plan, core: self.core.clone() }).map(Payload::Plan);
        let finished = match step.ok_or_else(|| PyValueError::new_err("the job is finished"))? {
            Step::Needs(Need::Read(path)) => return Ok(("read", path, None)),
            Step::Needs(Need::Write(path, data)) => {
                return Ok(("write", path, Some(Payload::Bytes(data))));
            }
            Step::Needs(Need::Remove(path)) => return Ok(("remove", path, None)),
            Step::Needs(Need::Approve(it)) => {
                return Ok(("approve", String::new(), Some(plan(*it)?)));
            }
            Step::Finished(finished) => finished.map_err(refused)?,
        };
        Ok(match finished {
            Finished::Plan(it) => ("finished", String::new(), Some(plan(it)?)),
            Finished::Report(report) => {
                let outcome = to_json(&report.to_json());
                ("finished", outcome, Some(Payload::Report(Py::new(py, Report(report))?)))
            }
            Finished::Reply(reply) => {
                ("finished", reply.map(|reply| reply.message.to_string()).unwrap_or_default(), None)
            }
        })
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
    /// Its paths, its diff and its outcome.
    fn summary(&self, py: Python<'_>) -> (Vec<PathBuf>, Vec<u8>, String) {
        let Self { plan, core } = self;
        let paths = core.paths(plan).into_iter().map(Into::into);
        (paths.collect(), py.detach(|| plan.diff()), to_json(&plan.to_json()))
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
