//! Changes one file of an agent's settings, so that it is never left half written.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use v4a::{Options, Workspace};

use crate::Error;

/// A file to create, change or remove.
pub(super) struct Step {
    path: PathBuf,
    exists: bool,
    content: Option<String>,
}

impl Step {
    /// `None` if there is nothing to do.
    pub(super) fn between(
        path: PathBuf,
        before: Option<String>,
        after: Option<String>,
    ) -> Option<Self> {
        (before != after).then(|| Self { path, exists: before.is_some(), content: after })
    }

    pub(super) fn describe(&self, is_dry_run: bool) -> String {
        let verb = match (self.exists, &self.content) {
            (false, _) => "create",
            (true, Some(_)) => "change",
            (true, None) => "remove",
        };
        let path = self.path.display();
        if is_dry_run { format!("would {verb} {path}") } else { format!("{verb}d {path}") }
    }

    pub(super) fn missing_directories(&self) -> impl Iterator<Item = PathBuf> {
        self.path.ancestors().skip(1).take_while(|it| !it.exists()).map(Path::to_owned)
    }

    /// Finds the usual obstacle before any file is changed, and also in a dry run.
    pub(super) fn check(&self) -> Result<(), Error> {
        if self.path.metadata().is_ok_and(|metadata| metadata.permissions().readonly()) {
            return Err(Error::bad_settings(&self.path, "it is read-only"));
        }
        Ok(())
    }

    pub(super) fn run(&self) -> Result<(), Error> {
        let result = match &self.content {
            Some(content) => replace(&self.path, content),
            None => remove(&self.path),
        };
        result.map_err(Error::at(&self.path))
    }
}

pub(super) fn read_text(path: &Path) -> Result<Option<String>, Error> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) => match error.kind() {
            io::ErrorKind::NotFound if path.is_symlink() => {
                Err(Error::bad_settings(path, "it is a link to a file that does not exist"))
            }
            io::ErrorKind::NotFound => Ok(None),
            io::ErrorKind::InvalidData => Err(Error::bad_settings(path, "it is not UTF-8")),
            _ => Err(Error::at(path)(error)),
        },
    }
}

/// Settings are often links into a repository of dotfiles, and then the link's target is meant.
fn target_of(path: &Path) -> io::Result<PathBuf> {
    if path.is_symlink() { path.canonicalize() } else { Ok(path.to_owned()) }
}

/// v4a's own commit is atomic, and keeps the file's owner, mode and hard links.
fn replace(path: &Path, content: &str) -> io::Result<()> {
    let path = target_of(path)?;
    let directory = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let name =
        path.file_name().and_then(|name| name.to_str()).ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(directory)?;
    let mut options = Options::safe();
    // These checks are for text that a model wrote.
    options.apply.protect_content = false;
    let workspace = Workspace::open(directory, options).map_err(io::Error::other)?;
    workspace.apply_parsed(&v4a::write(name, content)).map_err(io::Error::other)?;
    Ok(())
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(target_of(path)?)?;
    if path.is_symlink() {
        fs::remove_file(path)?;
    }
    Ok(())
}

/// A directory that has gained other files stays.
pub(super) fn remove_empty_directories(directories: &BTreeSet<PathBuf>) {
    for directory in directories.iter().rev() {
        let _ = fs::remove_dir(directory);
    }
}
