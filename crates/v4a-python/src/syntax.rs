//! Parsing and streaming.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;
use v4a::json::Parsed;
use v4a::parser::Patch;
use v4a::{Error, Options, Progress};

use crate::{profile_options, refused};

fn patch_json(patch: &Patch<'_>) -> String {
    json!(Parsed::of(patch)).to_string()
}

#[pyfunction]
pub(crate) fn parse(py: Python<'_>, text: &str, profile: &str) -> PyResult<String> {
    let options = profile_options(profile)?;
    py.detach(|| v4a::parse(text, &options).map(|patch| patch_json(&patch))).map_err(refused)
}

#[pyclass]
pub(crate) struct Stream {
    /// `None` once it is finished.
    progress: Option<Progress>,
    options: Options,
}

fn finished() -> PyErr {
    PyValueError::new_err("the stream is finished")
}

#[pymethods]
impl Stream {
    #[new]
    fn new(profile: &str) -> PyResult<Self> {
        let options = profile_options(profile)?;
        Ok(Self { progress: Some(Progress::new(&options)), options })
    }

    /// The operations that the piece completed, if any.
    fn push(&mut self, piece: &str) -> PyResult<Option<String>> {
        let progress = self.progress.as_mut().ok_or_else(finished)?;
        let before = progress.stream().completed().len();
        progress.push(piece);
        let completed = &progress.stream().completed()[before..];
        Ok((!completed.is_empty()).then(|| json!(Parsed::of_operations(completed)).to_string()))
    }

    fn progress(&self) -> PyResult<Vec<(String, usize, usize)>> {
        let files = self.progress.as_ref().ok_or_else(finished)?.files();
        Ok(files.iter().map(|file| (file.path.clone(), file.added, file.removed)).collect())
    }

    fn finish(&mut self) -> PyResult<String> {
        let patch = self.progress.take().ok_or_else(finished)?.into_stream().finish();
        patch
            .map(|patch| patch_json(&patch))
            .map_err(|error| refused(Error::new(error, &self.options)))
    }
}
