//! Parsing and streaming.

use pyo3::prelude::*;
use v4a::binding;

use crate::{profile_options, raised, refused};

#[pyfunction]
pub(crate) fn parse(py: Python<'_>, text: &str, profile: &str) -> PyResult<String> {
    let options = profile_options(profile)?;
    py.detach(|| binding::parse(text, &options).map(|patch| patch.to_string())).map_err(refused)
}

#[pyclass]
pub(crate) struct Stream(binding::Stream);

#[pymethods]
impl Stream {
    #[new]
    fn new(profile: &str) -> PyResult<Self> {
        Ok(Self(binding::Stream::new(profile_options(profile)?)))
    }

    /// The operations that the piece completed, if any.
    fn push(&mut self, piece: &str, is_json: bool) -> PyResult<Option<String>> {
        let completed = self.0.push(piece, is_json).map_err(raised)?;
        Ok(completed.map(|patch| patch.to_string()))
    }

    fn mark(&self) -> PyResult<Option<usize>> {
        self.0.mark().map_err(raised)
    }

    fn text_at(&self, mark: usize) -> &str {
        self.0.text_at(mark)
    }

    fn patch_at(&self, mark: usize) -> PyResult<String> {
        self.0.patch_at(mark).map(|patch| patch.to_string()).map_err(raised)
    }

    fn progress(&self) -> PyResult<Vec<(String, usize, usize)>> {
        let files = self.0.files().map_err(raised)?;
        Ok(files.iter().map(|file| (file.path.clone(), file.added, file.removed)).collect())
    }

    fn finish(&mut self) -> PyResult<String> {
        self.0.finish().map(|patch| patch.to_string()).map_err(raised)
    }
}
