//! What every kind of session does: choose the workspace, plan, ask, commit and remember.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use v4a_applier::HostApplier;
use v4a_parser::Patch;

use super::history::{History, HistoryLimit};
use super::relay::{Relay, lock};
use crate::root::Root;
use crate::{Cancel, Error, ErrorKind, Memory, Options, Plan, Report, Workspace};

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
            history: Some(Arc::default()),
            is_hosted: false,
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

    pub(crate) fn diff(&self, workspace: &Workspace) -> Vec<u8> {
        let changes = self.history().map(|history| history.net(&workspace.root));
        crate::git_diff::write(&changes.unwrap_or_default(), &workspace.root)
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
    fn workspace_for(&self, patch: &Patch<'_>, directory: &Path) -> Result<Workspace, Error> {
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

    fn workspace_at(&self, root: &Root) -> Result<Workspace, Error> {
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

/// One task of an engine.
pub(crate) struct Run<'a> {
    pub(super) engine: &'a Engine,
    relay: &'a Relay,
    cancel: Cancel,
}

impl<'a> Run<'a> {
    pub(crate) fn new(engine: &'a Engine, relay: &'a Relay, cancel: Option<&Cancel>) -> Self {
        let cancel = match (cancel, &engine.cancel) {
            (Some(of_call), Some(of_session)) => of_call.or(of_session),
            (of_call, of_session) => of_call.or(of_session.as_ref()).cloned().unwrap_or_default(),
        };
        Self { engine, relay, cancel }
    }

    pub(crate) async fn plan(&self, patch: &Patch<'_>, directory: &Path) -> Result<Plan, Error> {
        let workspace =
            self.engine.workspace_for(patch, directory)?.also_cancelled_by(&self.cancel);
        let Some(host) = self.host(&workspace) else { return workspace.plan_parsed(patch) };
        workspace.refuse_empty(patch)?;
        let planned = host.plan(patch, workspace.directory()).await;
        let planned = planned.map_err(|error| workspace.error(error))?;
        Ok(Plan::new(planned, patch, workspace.root.clone(), workspace.options()))
    }

    pub(crate) async fn commit(&self, plan: Plan) -> Result<Report, Error> {
        let workspace = self.engine.workspace_at(&plan.root)?.also_cancelled_by(&self.cancel);
        if self.engine.asks_approval && !self.relay.approves(&plan).await {
            return Err(self.engine.error(ErrorKind::NotApproved));
        }
        let Some(host) = self.host(&workspace) else {
            return self.recorded(&workspace, || workspace.commit(plan));
        };
        let result = workspace.told(host.commit(plan.inner).await, plan.repairs);
        self.recorded(&workspace, || result)
    }

    pub(crate) async fn apply(&self, patch: &Patch<'_>, directory: &Path) -> Result<Report, Error> {
        if !self.engine.is_hosted {
            let workspace = self.engine.workspace_for(patch, directory)?;
            let workspace = workspace.also_cancelled_by(&self.cancel);
            if !self.engine.asks_approval {
                return self.recorded(&workspace, || workspace.apply_parsed(patch));
            }
            // Otherwise the plan could be made on a half-patched tree, and be stale by its commit.
            workspace.recover()?;
        }
        self.commit(self.plan(patch, directory).await?).await
    }

    pub(crate) async fn undo(&self) -> Result<Report, Error> {
        let Some(host) = self.host(&self.engine.workspace) else { return self.undo_in_place() };
        let last = self.engine.history().ok_or_else(|| self.nothing_to_undo())?.last();
        let (_, delta) = last.map_err(|kind| self.engine.error(kind))?;
        let undone = async { host.commit(host.plan_revert(&delta)?).await }.await;
        let result = self.engine.workspace.told(undone, Vec::new());
        if let Some(mut history) = self.engine.history() {
            history.record_undo(&self.engine.workspace.root, &result);
        }
        result
    }

    fn undo_in_place(&self) -> Result<Report, Error> {
        let mut history = self.engine.history().ok_or_else(|| self.nothing_to_undo())?;
        let (root, delta) = history.last().map_err(|kind| self.engine.error(kind))?;
        let workspace = self.engine.workspace_at(&root)?.also_cancelled_by(&self.cancel);
        let result = workspace.revert(&delta);
        history.record_undo(&root, &result);
        result
    }

    fn nothing_to_undo(&self) -> Error {
        self.engine.error(ErrorKind::NothingToUndo)
    }

    /// The history stays locked meanwhile, so that it has the commits in the order of the files.
    fn recorded(
        &self,
        workspace: &Workspace,
        commit: impl FnOnce() -> Result<Report, Error>,
    ) -> Result<Report, Error> {
        let history = self.engine.history();
        let result = commit();
        if let Some(mut history) = history {
            history.record(&workspace.root, &result);
        }
        result
    }

    fn host<'w>(&'w self, workspace: &'w Workspace) -> Option<HostApplier<'w, Relay>> {
        let (root, options) = (workspace.root(), &workspace.options().apply);
        self.engine.is_hosted.then(|| HostApplier::new(self.relay, root, options, &self.cancel))
    }
}
