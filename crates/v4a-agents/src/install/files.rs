//! Changes one file of an agent's settings, so that it is never left half written.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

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

    pub(super) fn run(&self) -> Result<(), Error> {
        let result = match &self.content {
            Some(content) => replace(&self.path, content),
            None => fs::remove_file(&self.path),
        };
        result.map_err(Error::at(&self.path))
    }
}

pub(super) fn read_text(path: &Path) -> Result<Option<String>, Error> {
    match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(Error::at(path)),
    }
}

/// Settings are often links into a repository of dotfiles, so the link's target is replaced.
fn replace(path: &Path, content: &str) -> io::Result<()> {
    let path = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
    let directory = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    fs::create_dir_all(directory)?;
    let mut file = tempfile::NamedTempFile::new_in(directory)?;
    if let Ok(metadata) = path.metadata() {
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        file.as_file().set_permissions(metadata.permissions())?;
    }
    file.write_all(content.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// A directory that has gained other files stays.
pub(super) fn remove_empty_directories(directories: &BTreeSet<PathBuf>) {
    for directory in directories.iter().rev() {
        let _ = fs::remove_dir(directory);
    }
}
