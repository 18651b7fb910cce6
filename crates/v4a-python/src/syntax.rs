//! Parsing and streaming.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use v4a::binding;

use crate::{profile_options, refused};

#[pyfunction]
pub(crate) fn parse(py: Python<'_>, text: &str, profile: &str) -> PyResult<String> {
    let options = profile_options(profile)?;
    py.detach(|| binding::parse(text, &options).map(|patch| patch.to_string())).map_err(refused)
}

/// `None` once it is finished.
#[pyclass]
pub(crate) struct Stream(Option<binding::Stream>);

fn finished() -> PyErr {
    PyValueError::new_err("the stream is finished")
}

#[pymethods]
impl Stream {
    #[new]
    fn new(profile: &str) -> PyResult<Self> {
        Ok(Self(Some(binding::Stream::new(profile_options(profile)?))))
    }

    /// The operations that the piece completed, if any.
    fn push(&mut self, piece: &str, is_json: bool) -> PyResult<Option<String>> {
        Ok(self
            .0
            .as_mut()
            .ok_or_else(finished)?
            .push(piece, is_json)
            .map(|patch| patch.to_string()))
    }

    fn patch(&self) -> PyResult<Option<String>> {
        Ok(self.0.as_ref().ok_or_else(finished)?.patch().map(|patch| patch.to_string()))
    }

    fn progress(&self) -> PyResult<Vec<(String, usize, usize)>> {
        let files = self.0.as_ref().ok_or_else(finished)?.files();
        Ok(files.iter().map(|file| (file.path.clone(), file.added, file.removed)).collect())
    }

    fn finish(&mut self) -> PyResult<String> {
        self.0.take().ok_or_else(finished)?.finish().map(|patch| patch.to_string()).map_err(refused)
    }
}
