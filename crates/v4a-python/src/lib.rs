//! The native half of the Python package. It converts arguments, releases the GIL and calls the
//! library. Results cross as JSON, which `python/v4a` turns into typed values.

mod session;
mod syntax;

use std::collections::BTreeMap;
use std::path::PathBuf;

use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use v4a::binding::{self, Fault, Settings};
use v4a::{Occurrences, Options};

pyo3::create_exception!(_native, Refused, PyException, "Carries a failed outcome, as JSON.");
pyo3::create_exception!(v4a, DiffError, PyValueError, "There is no patch between the two.");

fn refused(error: v4a::Error) -> PyErr {
    Refused::new_err(to_json(&error.to_json()))
}

fn to_json(outcome: &v4a::json::Outcome) -> String {
    serde_json::to_string(outcome).unwrap_or_default()
}

fn raised(fault: Fault) -> PyErr {
    match fault {
        Fault::Refused(error) => refused(error),
        Fault::Usage(reason) => PyValueError::new_err(reason),
    }
}

fn profile_options(profile: &str) -> PyResult<Options> {
    Settings::options_of(profile).map_err(raised)
}

#[derive(FromPyObject)]
enum Text {
    Str(PyBackedStr),
    Bytes(PyBackedBytes),
}

fn into_bytes(files: BTreeMap<String, Text>) -> BTreeMap<String, Vec<u8>> {
    let bytes = |text| match text {
        Text::Str(text) => text.as_bytes().to_vec(),
        Text::Bytes(bytes) => bytes.to_vec(),
    };
    files.into_iter().map(|(path, text)| (path, bytes(text))).collect()
}

/// The outcome, and all files afterwards.
#[pyfunction]
fn apply_in_memory(
    py: Python<'_>,
    patch: &str,
    files: BTreeMap<String, Text>,
    settings: &str,
) -> PyResult<(String, BTreeMap<String, Vec<u8>>)> {
    let options = Settings::read(settings).and_then(|read| read.options()).map_err(raised)?;
    let mut files = into_bytes(files);
    let outcome = py.detach(|| {
        options.apply_in_memory(patch, &mut files).map(|report| to_json(&report.to_json()))
    });
    Ok((outcome.map_err(refused)?, files))
}

#[pyfunction]
fn apply_diff(py: Python<'_>, text: &str, diff: &str, profile: &str) -> PyResult<String> {
    let options = profile_options(profile)?;
    py.detach(|| options.apply_diff(text, diff)).map_err(refused)
}

#[pyfunction]
fn apply_replace(py: Python<'_>, text: &str, old: &str, new: &str, all: bool) -> PyResult<String> {
    let occurrences = if all { Occurrences::All } else { Occurrences::ONE };
    py.detach(|| v4a::apply_replace(text, old, new, occurrences)).map_err(refused)
}

#[pyfunction]
fn create_from_diff(py: Python<'_>, diff: &str, profile: &str) -> PyResult<String> {
    let options = profile_options(profile)?;
    py.detach(|| options.create_from_diff(diff)).map_err(refused)
}

#[pyfunction]
fn diff_files(
    py: Python<'_>,
    old: BTreeMap<String, Text>,
    new: BTreeMap<String, Text>,
) -> PyResult<String> {
    let (old, new) = (into_bytes(old), into_bytes(new));
    py.detach(|| v4a::diff(&old, &new)).map_err(|error| DiffError::new_err(error.to_string()))
}

#[pyfunction]
fn diff_paths(py: Python<'_>, old: PathBuf, new: PathBuf) -> PyResult<String> {
    py.detach(|| v4a::diff_paths(old, new)).map_err(|error| DiffError::new_err(error.to_string()))
}

/// The patch, its directory and its environment.
#[pyfunction]
#[expect(clippy::type_complexity)]
fn detect(
    py: Python<'_>,
    argv: Vec<String>,
    profile: &str,
) -> PyResult<Option<(String, Option<String>, Option<String>)>> {
    let options = profile_options(profile)?;
    let call = py.detach(|| v4a::detect(&argv, &options)).map_err(refused)?;
    Ok(call.map(|call| (call.patch, call.workdir, call.environment_id)))
}

#[pyfunction]
fn tool(request: &str) -> PyResult<String> {
    binding::tool(request).map(|definition| definition.to_string()).map_err(raised)
}

#[pyfunction]
fn corpus(py: Python<'_>) -> PyResult<String> {
    let json = py.detach(|| v4a_conformance::Corpus::embedded().map(|corpus| corpus.to_json()));
    json.map_err(|error| PyValueError::new_err(error.to_string()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::session::{Cancel, Core, Job, Plan};
    #[pymodule_export]
    use super::syntax::{Stream, parse};
    #[pymodule_export]
    use super::{
        DiffError, Refused, apply_diff, apply_in_memory, apply_replace, corpus, create_from_diff,
        detect, diff_files, diff_paths, tool,
    };
}
