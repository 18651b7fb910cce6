//! Tool calls.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::prelude::*;
use v4a::{Handler, Plan, Workspace};

use crate::{Settings, refused};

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

#[derive(FromPyObject)]
pub(crate) enum Call {
    Json(String),
    Argv(String, Vec<String>),
}

/// The reply, or `None` for a command that is not a call of `apply_patch`.
#[pyfunction]
pub(crate) fn handle(
    py: Python<'_>,
    call: Call,
    root: PathBuf,
    environments: BTreeMap<String, PathBuf>,
    settings: Settings,
    approve: Option<Py<PyAny>>,
    cancel: Option<&Cancel>,
) -> PyResult<Option<String>> {
    let (options, cancel) =
        (settings.options()?, cancel.map(|cancel| cancel.0.clone()).unwrap_or_default());
    let run = || {
        let mut handler = Handler::new(Workspace::open(root, options.clone())?);
        for (id, root) in environments {
            handler = handler.with_environment(id, Workspace::open(root, options.clone())?);
        }
        if let Some(approve) = approve {
            handler = handler.with_approval(move |plan| ask(&approve, plan));
        }
        let reply = match call {
            Call::Json(text) => Some(handler.handle_json(text.as_bytes(), &cancel)),
            Call::Argv(call_id, argv) => handler.handle_argv(&call_id, &argv, &cancel),
        };
        Ok(reply.map(|reply| reply.message.to_string()))
    };
    py.detach(run).map_err(refused)
}

/// A callback that raises has not approved. The call still gets its reply.
fn ask(approve: &Py<PyAny>, plan: &Plan) -> bool {
    let (paths, diff) = (plan.paths(), plan.git_diff());
    Python::attach(|py| {
        let answer = approve.bind(py).call1((paths, diff)).and_then(|answer| answer.extract());
        answer.unwrap_or_else(|error: PyErr| {
            error.write_unraisable(py, Some(approve.bind(py)));
            false
        })
    })
}
