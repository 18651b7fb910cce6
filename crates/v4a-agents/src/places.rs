//! The directories that the user, the agents and v4a keep their files in.

use std::env;
use std::path::{Path, PathBuf};

use crate::Error;

pub(crate) fn home() -> Result<PathBuf, Error> {
    env::home_dir().filter(|home| home.is_absolute()).ok_or(Error::NoHome)
}

/// The directory that an environment variable names, or else `default` in the home directory.
pub(crate) fn named_or_in_home(variable: &str, default: &str) -> Result<PathBuf, Error> {
    match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(value) => std::path::absolute(&value).map_err(Error::at(value.as_ref())),
        None => Ok(home()?.join(default).components().collect()),
    }
}

/// Where v4a keeps its log and its record of installs.
///
/// It depends on the home directory alone, because an agent may hide other variables from a hook,
/// and the hook and `v4a log` must agree.
pub(crate) fn state() -> Result<PathBuf, Error> {
    Ok(home()?.join(".local").join("state").join("v4a"))
}

/// The top of the repository that holds `directory`, or else `directory` itself.
pub(crate) fn project_of(directory: &Path) -> &Path {
    directory.ancestors().find(|ancestor| ancestor.join(".git").exists()).unwrap_or(directory)
}

pub(crate) fn current_project() -> Result<PathBuf, Error> {
    let directory = env::current_dir().map_err(Error::at(".".as_ref()))?;
    Ok(project_of(&directory).to_owned())
}
