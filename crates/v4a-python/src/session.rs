//! Sessions: the library's binding, with the GIL released. `python/v4a/_jobs.py` drives the jobs.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use v4a::binding::{self, Answer, Need, Output, Settings, Step};

use crate::raised;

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
        first_root: PathBuf,
        other_roots: Vec<PathBuf>,
        environments: BTreeMap<String, PathBuf>,
        settings: &str,
    ) -> PyResult<Self> {
        let settings = Settings::read(settings).map_err(raised)?;
        let open = || binding::Core::on_disk(&first_root, &other_roots, &environments, &settings);
        py.detach(open).map(Self).map_err(raised)
    }

    #[staticmethod]
    fn on_host(root: Option<PathBuf>, settings: &str) -> PyResult<Self> {
        let settings = Settings::read(settings).map_err(raised)?;
        binding::Core::on_host(root.as_deref(), &settings).map(Self).map_err(raised)
    }

    fn start(
        &self,
        request: &str,
        call: &[u8],
        plan: Option<&Plan>,
        cancel: Option<&Cancel>,
    ) -> PyResult<Job> {
        let own = v4a::Cancel::new();
        let either = cancel.map_or_else(|| own.clone(), |given| given.0.or(&own));
        let plan = plan.map(|plan| plan.0.clone());
        let job = self.0.start(request, call.into(), plan, either).map_err(raised)?;
        Ok(Job { job: Mutex::new(job), cancel: own })
    }
}

#[pyclass(frozen)]
pub(crate) struct Job {
    job: Mutex<binding::Job>,
    cancel: v4a::Cancel,
}

/// What a job needs or has come to: a kind, a path or JSON, bytes and a plan.
type Stepped = (&'static str, String, Vec<u8>, Option<Plan>);

/// What comes with the name of an answer.
#[derive(FromPyObject)]
enum Given {
    Bytes(PyBackedBytes),
    Plan(Py<Plan>),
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
            Some(Given::Plan(plan)) => Answer::Verdict(Ok(Box::new(plan.get().0.clone()))),
            Some(Given::Bytes(data)) => binding::answer(&name, Some(&data)),
            None => binding::answer(&name, None),
        };
        let answers = answers.into_iter().map(answer).collect();
        let step =
            py.detach(|| self.job.lock().unwrap_or_else(PoisonError::into_inner).step(answers));
        match step.ok_or_else(|| PyValueError::new_err("the job is finished"))? {
            Step::Needs(needs) => Ok(needs.into_iter().map(describe_need).collect()),
            Step::Finished(output) => Ok(vec![describe_output(output.map_err(raised)?)]),
        }
    }
}

fn describe_need(need: Need) -> Stepped {
    match need {
        Need::Read(path) => ("read", path, Vec::new(), None),
        Need::Write(path, data) => ("write", path, data, None),
        Need::Remove(path) => ("remove", path, Vec::new(), None),
        Need::Approve(plan) => ("approve", String::new(), Vec::new(), Some(Plan(*plan))),
    }
}

fn describe_output(output: Output) -> Stepped {
    ("finished", output.json, output.bytes, output.plan.map(Plan))
}

#[pyclass(frozen)]
pub(crate) struct Plan(v4a::Plan);

#[pymethods]
impl Plan {
    fn ask(&self, py: Python<'_>, request: &str, bytes: &[u8]) -> PyResult<Stepped> {
        py.detach(|| binding::ask_plan(&self.0, request, bytes))
            .map(describe_output)
            .map_err(raised)
    }

    /// These do not go by JSON, since a name need not be Unicode.
    fn paths(&self) -> Vec<PathBuf> {
        binding::paths(&self.0)
    }
}
