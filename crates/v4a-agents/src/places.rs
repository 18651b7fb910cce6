//! Where files are: the directories of the user, the agents and v4a, and the paths in an edit.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use crate::Error;

pub(crate) fn home() -> Result<PathBuf, Error> {
    env::home_dir().filter(|home| home.is_absolute()).ok_or(Error::NoHome)
}

/// The full form of a path that starts with `~`.
pub(crate) fn in_home(path: &Path) -> Option<PathBuf> {
    Some(home().ok()?.join(path.strip_prefix("~").ok()?))
}

/// The directory that an environment variable names, or else `default` in the home directory.
pub(crate) fn named_or_in_home(variable: &str, default: &str) -> Result<PathBuf, Error> {
    match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(value) => {
            let path = in_home(value.as_ref()).unwrap_or_else(|| value.into());
            std::path::absolute(&path).map_err(Error::at(&path))
        }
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

/// The absolute path that a name means, without looking at the disk.
pub(crate) fn resolve(directory: &Path, name: &str) -> PathBuf {
    let mut path = PathBuf::new();
    for component in directory.join(name).components() {
        if component == Component::ParentDir {
            path.pop();
        } else {
            path.push(component);
        }
    }
    path
}

/// What is there but has no content of its own, such as a dangling link, counts as empty.
pub(crate) fn read_if_present(path: &Path) -> Option<Vec<u8>> {
    if path.is_file() {
        return fs::read(path).ok();
    }
    path.symlink_metadata().ok().map(|_| Vec::new())
}
