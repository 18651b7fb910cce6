//! A session's settings and memory, and which of its roots a request goes to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use v4a_parser::{FileOp, Patch};

use super::files::Files;
use super::history::{Checkpoint, History, HistoryLimit};
use super::reads::Reads;
use super::relay::lock;
use super::turns::{Turn, Turns};
use crate::root::Root;
use crate::{Cancel, Error, ErrorKind, Options};

/// Clones share the history and the reads.
#[derive(Clone)]
pub(crate) struct State {
    /// Where relative paths start.
    pub(crate) first_root: Arc<dyn Files>,
    pub(crate) other_roots: Vec<Arc<dyn Files>>,
    pub(crate) environments: BTreeMap<String, Arc<dyn Files>>,
    /// Where relative paths start, from each root's own directory.
    pub(crate) directory: PathBuf,
    pub(crate) cancel: Option<Cancel>,
    /// Whether a file must have been read before an edit that quotes nothing of it.
    pub(crate) guards_reads: bool,
    history: Arc<Mutex<History>>,
    reads: Arc<Mutex<Reads>>,
    /// `None` on a host. A thread must not block there, so its caller makes the requests take turns.
    turns: Option<Arc<Turns>>,
}

impl State {
    /// The state of a session whose files block while they are read and written.
    pub(crate) fn blocking(files: impl Files + 'static) -> Self {
        Self { turns: Some(Arc::default()), ..Self::new(files) }
    }

    pub(crate) fn new(files: impl Files + 'static) -> Self {
        Self {
            first_root: Arc::new(files),
            other_roots: Vec::new(),
            environments: BTreeMap::new(),
            directory: PathBuf::new(),
            cancel: None,
            guards_reads: false,
            history: Arc::new(Mutex::new(History::new(HistoryLimit::default()))),
            reads: Arc::default(),
            turns: None,
        }
    }

    pub(crate) fn start_history(&mut self, limit: HistoryLimit) {
        self.history = Arc::new(Mutex::new(History::new(limit)));
    }

    pub(crate) fn options(&self) -> &Options {
        self.first_root.options()
    }

    pub(super) fn history(&self) -> MutexGuard<'_, History> {
        lock(&self.history)
    }

    pub(super) fn reads(&self) -> MutexGuard<'_, Reads> {
        lock(&self.reads)
    }

    /// Commits take turns, so that the history has them in the order in which the files got them.
    pub(super) fn turn(&self) -> Option<Turn<'_>> {
        self.turns.as_deref().map(Turns::take)
    }

    pub(crate) fn error(&self, kind: impl Into<ErrorKind>) -> Error {
        Error::new(kind, self.options())
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        self.history().checkpoint()
    }

    /// The net difference of the commits in one environment's root, or else in the first root.
    pub(super) fn diff(
        &self,
        environment: Option<&str>,
        since: Option<Checkpoint>,
    ) -> Result<Vec<u8>, Error> {
        let root = self.environment(environment)?.unwrap_or(&*self.first_root).root();
        let changes = self.history().net(root, since).map_err(|kind| self.error(kind))?;
        Ok(crate::git_diff::write(&changes, root))
    }

    /// The root that a patch goes to, and the directory that its paths start from.
    pub(super) fn root_for(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
    ) -> Result<(&dyn Files, PathBuf), Error> {
        let directory = self.directory.join(directory);
        if let Some(files) = self.environment(patch.environment_id.as_deref())? {
            return Ok((files, directory));
        }
        let first = &*self.first_root;
        if self.other_roots.is_empty() {
            return Ok((first, directory));
        }
        let start = first.start().join(&directory);
        let written = patch.ops.iter().flat_map(FileOp::paths);
        let paths: Vec<_> = written.clone().map(|path| start.join(path)).collect();
        let is_start_used = written.map(Path::new).any(Path::is_relative);
        let holds_all = |files: &&dyn Files| {
            paths.iter().all(|path| files.holds(path)) && (!is_start_used || files.holds(&start))
        };
        let candidates = self.other_roots.iter().map(|files| &**files).chain([first]);
        let innermost =
            candidates.filter(holds_all).max_by_key(|it| it.root().path.as_os_str().len());
        Ok(match innermost {
            Some(files) if is_start_used => (files, start),
            Some(files) => (files, PathBuf::new()),
            None => (first, directory),
        })
    }

    /// The files under this root, which a plan or a commit names.
    pub(super) fn files_at(&self, root: &Root) -> Result<&dyn Files, Error> {
        let others = self.environments.values().chain(&self.other_roots);
        let found = [&self.first_root].into_iter().chain(others).find(|files| files.root() == root);
        found.map(|files| &**files).ok_or_else(|| {
            let source = std::io::Error::other("it is not a root of this session");
            self.error(ErrorKind::Root { path: root.path.to_path_buf(), source })
        })
    }

    /// `None` if the patch goes where those without an environment do.
    fn environment(&self, id: Option<&str>) -> Result<Option<&dyn Files>, Error> {
        let Some(id) = id.filter(|_| !self.environments.is_empty()) else { return Ok(None) };
        let unknown = || self.error(ErrorKind::UnknownEnvironment(id.into()));
        Ok(Some(&**self.environments.get(id).ok_or_else(unknown)?))
    }
}
