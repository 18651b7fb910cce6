//! A session's settings and history, and which of its workspaces a patch goes to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use v4a_parser::Patch;

use super::history::{Checkpoint, History, HistoryLimit};
use super::reads::Reads;
use super::relay::lock;
use super::turns::{Turn, Turns};
use crate::root::Root;
use crate::{Cancel, Error, ErrorKind, Memory, Options, Report, Workspace};

/// Stands for the directory of a host that has not named it.
const UNNAMED_ROOT: &str = "/(host)";

#[derive(Clone)]
pub(crate) struct Engine {
    pub(crate) workspace: Workspace,
    pub(crate) environments: BTreeMap<String, Workspace>,
    pub(crate) other_roots: Vec<Workspace>,
    /// Where relative paths start, from each workspace's own directory.
    pub(crate) directory: PathBuf,
    pub(crate) cancel: Option<Cancel>,
    pub(crate) asks_approval: bool,
    /// `None` for a [`crate::Handler`], which remembers nothing.
    pub(crate) history: Option<Arc<Mutex<History>>>,
    /// Whether files are reached through the relay. The workspace then only has root and options.
    pub(crate) is_hosted: bool,
    /// How many calls may go to a host together.
    pub(crate) concurrency: usize,
    /// `None` unless reads are guarded.
    pub(crate) reads: Option<Arc<Mutex<Reads>>>,
    turns: Arc<Turns>,
}

impl Engine {
    pub(crate) fn new(workspace: Workspace) -> Self {
        Self {
            workspace,
            environments: BTreeMap::new(),
            other_roots: Vec::new(),
            directory: PathBuf::new(),
            cancel: None,
            asks_approval: false,
            history: Some(Arc::new(Mutex::new(History::new(HistoryLimit::default())))),
            is_hosted: false,
            concurrency: 1,
            reads: None,
            turns: Arc::default(),
        }
    }

    pub(crate) fn hosted(root: Option<&Path>, options: Options) -> Self {
        let files = Memory::with_root(root.unwrap_or(UNNAMED_ROOT.as_ref()));
        Self { is_hosted: true, ..Self::new(Workspace::with_file_system(files, options)) }
    }

    pub(crate) fn start_history(&mut self, limit: HistoryLimit) {
        self.history = Some(Arc::new(Mutex::new(History::new(limit))));
    }

    pub(super) fn history(&self) -> Option<MutexGuard<'_, History>> {
        self.history.as_deref().map(lock)
    }

    /// Fails as an empty history does if there is none.
    pub(super) fn with_history<T>(
        &self,
        ask: impl FnOnce(&History) -> Result<T, ErrorKind>,
    ) -> Result<T, Error> {
        self.history()
            .map_or(Err(ErrorKind::NothingToUndo), |it| ask(&it))
            .map_err(|it| self.error(it))
    }

    pub(super) fn reads(&self) -> Option<MutexGuard<'_, Reads>> {
        self.reads.as_deref().map(lock)
    }

    /// Commits on disk take turns, so that the history has them in the order of the files. On a
    /// host, the caller sees to that.
    pub(super) fn turn(&self) -> Option<Turn<'_>> {
        (self.history.is_some() && !self.is_hosted).then(|| self.turns.take())
    }

    pub(super) fn record(&self, root: &Root, result: &Result<Report, Error>) {
        self.follow(result, true);
        self.history().into_iter().for_each(|mut history| history.record(root, result));
    }

    /// If it has not undone these many commits, what stands of it is one more, so that the diff
    /// stays true.
    pub(super) fn record_undo(&self, root: &Root, commits: usize, result: &Result<Report, Error>) {
        self.follow(result, false);
        match self.history() {
            Some(mut history) if result.is_ok() && commits > 0 => history.forget_last(commits),
            Some(mut history) => history.record(root, result),
            None => {}
        }
    }

    fn follow(&self, result: &Result<Report, Error>, knows_new_files: bool) {
        if let (Ok(report), Some(mut reads)) = (result, self.reads()) {
            reads.follow(&report.delta().net(), knows_new_files);
        }
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        self.history().map_or(Checkpoint(0), |history| history.checkpoint())
    }

    pub(crate) fn diff(
        &self,
        workspace: &Workspace,
        since: Option<Checkpoint>,
    ) -> Result<Vec<u8>, Error> {
        let changes = self.with_history(|history| history.net(&workspace.root, since))?;
        Ok(crate::git_diff::write(&changes, &workspace.root))
    }

    pub(crate) fn error(&self, kind: impl Into<ErrorKind>) -> Error {
        Error::new(kind, self.workspace.options())
    }

    /// `None` if the patch goes where those without an environment do.
    pub(super) fn environment(&self, id: Option<&str>) -> Result<Option<&Workspace>, Error> {
        let Some(id) = id.filter(|_| !self.environments.is_empty()) else { return Ok(None) };
        let unknown = || self.error(ErrorKind::UnknownEnvironment(id.into()));
        self.environments.get(id).map(Some).ok_or_else(unknown)
    }

    /// The patch's workspace, in the directory that its paths start from.
    pub(super) fn workspace_for(
        &self,
        patch: &Patch<'_>,
        directory: &Path,
    ) -> Result<Workspace, Error> {
        let directory = self.directory.join(directory);
        let environment = self.environment(patch.environment_id.as_deref())?;
        let mut workspace = environment.unwrap_or(&self.workspace).clone();
        if !directory.as_os_str().is_empty() {
            workspace = workspace.in_directory(directory);
        }
        if environment.is_some() || self.other_roots.is_empty() {
            return Ok(workspace);
        }
        let start = workspace.root().join(workspace.directory());
        let written =
            patch.ops.iter().flat_map(|op| std::iter::once(op.path()).chain(op.move_to()));
        let paths: Vec<_> = written.clone().map(|path| start.join(path)).collect();
        let is_start_used = written.map(Path::new).any(Path::is_relative);
        let holds_all = |candidate: &&Workspace| {
            let inside = |path: &PathBuf| candidate.holds(path);
            paths.iter().all(inside) && (!is_start_used || inside(&start))
        };
        let candidates = self.other_roots.iter().chain([&self.workspace]).filter(holds_all);
        Ok(match candidates.max_by_key(|candidate| candidate.root().as_os_str().len()) {
            Some(found) if is_start_used => found.clone().in_directory(start),
            Some(found) => found.clone(),
            None => workspace,
        })
    }

    pub(super) fn workspace_at(&self, root: &Root) -> Result<Workspace, Error> {
        let mut all = [&self.workspace]
            .into_iter()
            .chain(self.environments.values())
            .chain(&self.other_roots);
        let found = all.find(|workspace| workspace.root == *root).cloned();
        found.ok_or_else(|| {
            let source = std::io::Error::other("it is not a root of this session");
            self.error(ErrorKind::Root { path: root.path.to_path_buf(), source })
        })
    }
}
