//! Works out what each operation does, without writing.

mod namesakes;
mod part;
mod reading;
mod revert;
mod text_checks;
mod view;

use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};
use v4a_matcher::{Language, MatchError, MatchOptions};
use v4a_parser::{Detail, FileOp, Hunk, Patch};

use self::namesakes::Namesakes;
pub use self::part::Part;
pub(crate) use self::reading::{Reading, alternatives};
pub(crate) use self::revert::plan_revert;
use self::view::{Target, View};
use crate::change::{Effect, File, Node};
use crate::lock::LockSet;
use crate::paths::written_paths;
use crate::{
    Applier, ApplyError, Attempt, Cause, Change, ChangeKind, Content, Failure, FileNote, NetChange,
    paths,
};

/// What a patch would do. Committing it does exactly this or fails.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(crate) changes: Vec<Change>,
    /// The directory that the changes' written paths start from.
    pub(crate) directory: PathBuf,
}

impl Plan {
    /// One change for each operation, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Every path that a commit would touch, sorted: see [`Change::paths`].
    pub fn paths(&self) -> Vec<&Path> {
        let mut paths: Vec<_> = self.changes.iter().flat_map(Change::paths).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// The difference that a commit would make, sorted by path.
    pub fn net(&self) -> Vec<NetChange> {
        crate::delta::net_changes(&self.changes)
    }

    /// The error for the operations that this plan lacks.
    pub(crate) fn refusal(&self, patch: &Patch<'_>, failures: Vec<Failure>) -> ApplyError {
        let fitting = |failure: &Failure| match &failure.cause {
            Cause::Match(MatchError::Hunks(errors)) => errors.first()?.fitting_hunks,
            _ => None,
        };
        let planned = self.changes.iter().map(|change| Some(change.hunks.len()));
        let were_all_tried = self.changes.len() + failures.len() == patch.ops.len();
        let fitting_hunks = planned.chain(failures.iter().map(fitting)).sum::<Option<_>>();
        ApplyError {
            fitting_hunks: fitting_hunks.filter(|_| were_all_tried),
            ..ApplyError::new(failures)
        }
    }
}

/// The changes that can be made, and the failures. If operations run one by one, planning stops at
/// the first failure; otherwise it goes on, to report them all.
pub(crate) fn plan(
    applier: &Applier<'_>,
    reading: &Reading<'_, '_>,
    may_half_move: bool,
) -> (Plan, Vec<Failure>) {
    let patch = &*reading.patch;
    let mut plan =
        Plan { changes: Vec::with_capacity(patch.ops.len()), directory: applier.directory.clone() };
    let failure = |index: usize, fault: Fault<'_>| fault.of(applier, index);
    for (index, op) in patch.ops.iter().enumerate() {
        if let Some(path) = written_paths(op).find(|path| !paths::is_well_formed(path)) {
            return (
                plan,
                vec![failure(
                    index,
                    Fault { path, attempt: Attempt::Write, cause: Cause::BadPath },
                )],
            );
        }
    }
    let mut planner = Planner {
        applier,
        view: View::for_patch(applier, patch),
        unseen: &patch.ops,
        may_half_move,
        deleted: HashMap::default(),
    };
    let (mut failures, mut failed_paths) = (Vec::new(), HashSet::default());
    for (index, op) in patch.ops.iter().enumerate() {
        let absolute =
            || written_paths(op).map(|path| paths::join(&applier.directory, Path::new(path)));
        // What follows a failure on the same file would fail only because of it.
        if !failures.is_empty() && absolute().any(|path| failed_paths.contains(&path)) {
            failed_paths.extend(absolute());
            continue;
        }
        match planner.operation(op, patch.details.get(&index)) {
            Ok(change) => {
                planner.view.record(&change.effects);
                plan.changes.push(Change { op: Some(index), ..change });
            }
            Err(fault) => {
                let is_final =
                    !applier.options.all_or_nothing || matches!(fault.cause, Cause::Cancelled);
                failures.push(failure(index, fault));
                failed_paths.extend(absolute());
                if is_final {
                    break;
                }
            }
        }
    }
    for (index, garbling) in text_checks::garbled_ops(patch, &plan.changes) {
        let (path, cause) = (patch.ops[index].path(), Cause::Garbled(garbling));
        failures.push(failure(index, Fault { path, attempt: Attempt::Write, cause }));
        plan.changes.retain(|change| change.op < Some(index));
    }
    failures.sort_by_key(|failure| failure.op);
    if applier.options.matching.diagnose {
        suggest_namesakes(applier, &mut failures);
    }
    reading.annotate(&mut plan);
    (plan, failures)
}

fn suggest_namesakes(applier: &Applier<'_>, failures: &mut [Failure]) {
    let mut namesakes = None;
    let missing = failures.iter_mut().filter(|it| matches!(it.cause, Cause::Missing { .. }));
    for failure in missing.take(view::MOST_SUGGESTIONS) {
        failure.namesakes =
            namesakes.get_or_insert_with(|| Namesakes::walk(applier)).of(&failure.path);
    }
}

/// The locks that the patch will need, judged before anything is read.
pub(crate) fn likely_locks(applier: &Applier<'_>, patch: &Patch<'_>) -> LockSet {
    let (mut view, mut locks) = (View::for_patch(applier, patch), LockSet::default());
    let mut steps = 0;
    for op in &patch.ops {
        for path in written_paths(op).filter(|path| paths::is_well_formed(path)) {
            let name = view.target(path, false).ok();
            let is_link =
                name.as_ref().is_some_and(|name| matches!(name.node, Some(Node::Link(_))));
            for target in
                name.into_iter().chain(is_link.then(|| view.target(path, true).ok()).flatten())
            {
                locks.add_directory(target.existing_directory());
                steps += 1 + target.missing_directories.len();
                if let Some(id) = target.linked_file() {
                    locks.add_linked_file(id, &target.path);
                    steps += 1;
                }
            }
        }
    }
    if steps > 1 && applier.options.all_or_nothing {
        locks.add_directory(applier.fs.root());
    }
    locks
}

pub(crate) fn resolve_directory(applier: &Applier<'_>, absolute: &Path) -> Result<PathBuf, Cause> {
    let target = View::new(applier).resolve(absolute, true)?;
    match target.node {
        Some(Node::Directory) => Ok(target.path),
        _ => Err(std::io::Error::new(std::io::ErrorKind::NotFound, "no such directory").into()),
    }
}

/// A failure that does not know its operation yet.
struct Fault<'p> {
    path: &'p str,
    attempt: Attempt,
    cause: Cause,
}

impl Fault<'_> {
    fn of(self, applier: &Applier<'_>, op: usize) -> Failure {
        let Self { path, attempt, cause } = self;
        let absolute = paths::join(&applier.directory, Path::new(path));
        Failure {
            op: Some(op),
            path: path.to_owned(),
            absolute,
            attempt,
            cause,
            namesakes: Box::default(),
        }
    }
}

fn blame<'p, C: Into<Cause>>(path: &'p str, attempt: Attempt) -> impl Fn(C) -> Fault<'p> {
    move |cause| Fault { path, attempt, cause: cause.into() }
}

struct Planner<'a> {
    applier: &'a Applier<'a>,
    view: View<'a>,
    /// The operations, until a hard link makes it necessary to look ahead at their paths.
    unseen: &'a [FileOp<'a>],
    /// The files that an Add of the same path would replace.
    deleted: HashMap<PathBuf, File>,
    /// Whether a move may write its destination and then fail to remove its source, as in Codex.
    may_half_move: bool,
}

impl Planner<'_> {
    fn operation<'p>(
        &mut self,
        op: &'p FileOp<'_>,
        detail: Option<&Detail<'_>>,
    ) -> Result<Change, Fault<'p>> {
        self.applier.check_cancelled().map_err(blame(op.path(), Attempt::Write))?;
        match op {
            FileOp::Add { path, content } => {
                self.add(path, content, detail == Some(&Detail::Executable))
            }
            FileOp::Delete { path } => {
                self.delete(path, detail).map_err(blame(path, Attempt::Delete))
            }
            FileOp::Update { path, move_to, hunks } => self.update(path, move_to.as_deref(), hunks),
            _ => Err(blame(op.path(), Attempt::Write)(std::io::Error::from(
                std::io::ErrorKind::Unsupported,
            ))),
        }
    }

    fn add<'p>(
        &mut self,
        path: &'p str,
        text: &str,
        is_executable: bool,
    ) -> Result<Change, Fault<'p>> {
        let options = self.applier.options;
        let content = Content::from(match options.matching.encoding {
            Some(encoding) => encoding.encode_file(text).map_err(blame(path, Attempt::Write))?,
            None => text.into(),
        });
        let mut target = self.view.target(path, true).map_err(blame(path, Attempt::Write))?;
        let mut change =
            Change { new: Some(content.clone()), ..Change::new(ChangeKind::Add, path) };
        let replaced = self.deleted.remove(&target.path);
        let mut mode =
            replaced.as_ref().and_then(|file| file.mode).filter(|_| options.keep_replaced_mode);
        if is_executable {
            // A file that is written over keeps its mode.
            let is_plain = |node: &Node| matches!(node, Node::File(old) if !old.is_executable());
            if !options.has_modes || target.node.as_ref().is_some_and(is_plain) {
                return Err(blame(path, Attempt::Write)(Cause::Mode));
            }
            mode = Some(mode.map_or(0o755, |mode| mode | (mode & 0o444) >> 2));
        }
        if let Some(old) =
            replaced.and_then(|file| file.content).filter(|_| options.matching.placeholders)
        {
            change.notes.extend(text_checks::placeholder(text, &old).map(FileNote::Placeholder));
        }
        let new = Node::File(File::new(content.clone(), mode));
        self.make_room(path, &mut target, &new, &mut change)?;
        if target.node.is_some() {
            self.rewrite(target, content, &mut change).map_err(blame(path, Attempt::Write))?;
        } else {
            change.effects.push(target.becomes(Some(new), None, Attempt::Write));
        }
        Ok(change)
    }

    fn delete(&mut self, path: &str, detail: Option<&Detail<'_>>) -> Result<Change, Cause> {
        let mut target = self.existing(path, false)?;
        if let Some(Detail::Quoted(quote)) = detail {
            let content =
                self.existing(path, true).and_then(|mut file| self.view.content(&mut file))?;
            text_checks::check_quote(&content, quote, &self.matching(path))?;
            target = self.existing(path, false)?;
        }
        self.view.record_content(&mut target);
        self.view.check_writable(paths::parent(&target.path))?;
        if let Some(Node::File(file)) = &target.node {
            self.deleted.insert(target.path.clone(), file.clone());
        }
        let old = target.node.as_ref().and_then(Node::content).cloned();
        let effects = vec![target.becomes(None, None, Attempt::Delete)];
        Ok(Change { old, effects, ..Change::new(ChangeKind::Delete, path) })
    }

    fn update<'p>(
        &mut self,
        path: &'p str,
        move_to: Option<&'p str>,
        hunks: &[Hunk<'_>],
    ) -> Result<Change, Fault<'p>> {
        let reading = blame::<Cause>(path, Attempt::Read);
        let mut change =
            Change { move_to: move_to.map(str::to_owned), ..Change::new(ChangeKind::Update, path) };
        let mut source = self.existing(path, !hunks.is_empty()).map_err(&reading)?;
        let mut edited = None;
        if hunks.is_empty() {
            self.view.record_content(&mut source);
        } else {
            let old = self.view.content(&mut source).map_err(&reading)?;
            let placed = v4a_matcher::place(&old.bytes(), hunks, &self.matching(path));
            let placed = placed.map_err(blame(path, Attempt::Read))?;
            edited = Some(old.edited(&placed.edits));
            change.hunks = placed.hunks;
        }
        change.old = source.node.as_ref().and_then(Node::content).cloned();
        change.new = edited.clone().or_else(|| change.old.clone());
        match (move_to, edited) {
            (Some(destination), edited) if !self.is_same_file(path, destination) => {
                self.relocate(path, source, edited, destination, &mut change)?;
            }
            (_, Some(edited)) => {
                self.rewrite(source, edited, &mut change).map_err(blame(path, Attempt::Write))?
            }
            (_, None) => change.unchanged = true,
        }
        Ok(change)
    }

    /// The options for placing hunks in this file.
    fn matching(&self, path: &str) -> MatchOptions {
        let mut options = self.applier.options.matching.clone();
        if options.language == Language::default() {
            options.language = Language::of_file(path);
        }
        options
    }

    fn is_same_file(&mut self, path: &str, other: &str) -> bool {
        let mut resolved = |path| self.view.target(path, true).map(|target| target.path);
        matches!((resolved(path), resolved(other)), (Ok(a), Ok(b)) if a == b)
            && self.view.respelling(path, other).is_none()
    }

    fn relocate<'p>(
        &mut self,
        path: &'p str,
        mut source: Target,
        edited: Option<Content>,
        destination: &'p str,
        change: &mut Change,
    ) -> Result<(), Fault<'p>> {
        let (removing, writing) = (
            blame::<Cause>(path, Attempt::RemoveOriginal),
            blame::<Cause>(destination, Attempt::Write),
        );
        let is_file = matches!(source.node, Some(Node::File(_)));
        let mut target = match self.view.respelling(path, destination) {
            Some(target) => target,
            None => self.view.target(destination, is_file).map_err(&writing)?,
        };
        if !is_file
            && self.applier.options.protect_git
            && target.path.file_name().is_some_and(paths::is_git_modules)
        {
            return Err(writing(Cause::UnclearPath(
                "git allows no symbolic link named .gitmodules",
            )));
        }
        if is_file && target.node.is_some() && !self.applier.options.overwrite {
            // Only the bytes can tell whether the destination holds the same.
            self.view.content(&mut source).map_err(blame(path, Attempt::Read))?;
        }
        let moved = match (source.node.clone(), edited) {
            (Some(Node::File(file)), Some(edited))
                if file.is_read_only() && file.content.as_ref() != Some(&edited) =>
            {
                return Err(blame(path, Attempt::Write)(Cause::ReadOnly));
            }
            (Some(Node::File(file)), Some(edited)) => Node::File(File::new(edited, file.mode)),
            (node, _) => node.unwrap_or(Node::Special),
        };
        if let (Some(Node::File(a)), Some(Node::File(b))) = (&source.node, &target.node)
            && matches!(a.inode, Some((_, 1)))
            && a.inode == b.inode
        {
            let message =
                "this file system takes both names for one file; move it by way of a third name";
            return Err(writing(std::io::Error::other(message).into()));
        }
        self.make_room(destination, &mut target, &moved, change)?;
        if target.node.is_some() {
            self.view.check_file_writable(&target).map_err(&writing)?;
            self.view.check_writable(paths::parent(&target.path)).map_err(&writing)?;
        }
        change.effects.push(target.becomes(Some(moved), Some(source.path), Attempt::Write));
        // The name goes, which for an edit through a link is not the file that was read.
        let mut name = self.existing(path, false).map_err(&removing)?;
        self.view.record_content(&mut name);
        if !self.may_half_move {
            self.view.check_writable(paths::parent(&name.path)).map_err(&removing)?;
        }
        change.effects.push(name.becomes(None, None, Attempt::RemoveOriginal));
        Ok(())
    }

    /// Gives an existing file new content.
    fn rewrite(
        &mut self,
        target: Target,
        content: Content,
        change: &mut Change,
    ) -> Result<(), Cause> {
        let Some(Node::File(old)) = &target.node else { return Err(Cause::Special) };
        change.unchanged = old.content.as_ref() == Some(&content);
        if change.unchanged && self.applier.options.skip_unchanged {
            return Ok(());
        }
        self.view.check_file_writable(&target)?;
        let new = Node::File(File { inode: old.inode, ..File::new(content, old.mode) });
        if target.linked_file().is_some() {
            // Every name of the file that the patch uses, even later, must show the change.
            for path in std::mem::take(&mut self.unseen).iter().flat_map(written_paths) {
                let _ = self.view.target(path, true);
            }
        }
        let others = self.view.other_names(&target)?;
        for name in std::iter::once(target).chain(others) {
            let source = Some(name.path.clone());
            change.effects.push(name.becomes(Some(new.clone()), source, Attempt::Write));
        }
        Ok(())
    }

    /// Checks that `new` may be put at the target, and plans the directories above it.
    fn make_room<'p>(
        &mut self,
        path: &'p str,
        target: &mut Target,
        new: &Node,
        change: &mut Change,
    ) -> Result<(), Fault<'p>> {
        let writing = blame::<Cause>(path, Attempt::Write);
        match &target.node {
            Some(Node::Directory) => return Err(writing(Cause::Directory)),
            Some(Node::Special) => return Err(writing(Cause::Special)),
            Some(Node::File(_)) => {
                change.overwritten = Some(self.view.content(target).map_err(&writing)?)
            }
            Some(Node::Link(_)) => {}
            None => {
                let attempt = if target.missing_directories.is_empty() {
                    Attempt::Write
                } else {
                    Attempt::CreateParents
                };
                if let Some(attempt) = target.dangles {
                    let message =
                        "a symbolic link on the way points to a directory that does not exist";
                    return Err(blame(path, attempt)(std::io::Error::new(
                        std::io::ErrorKind::NotFound,
                        message,
                    )));
                }
                self.view
                    .check_writable(target.existing_directory())
                    .map_err(blame(path, attempt))?;
                change.effects.extend(target.missing_directories.iter().map(|directory| Effect {
                    path: directory.clone(),
                    before: None,
                    after: Some(Node::Directory),
                    source: None,
                    attempt,
                }));
                return Ok(());
            }
        }
        let options = self.applier.options;
        if options.overwrite || Node::same(target.node.as_ref(), Some(new)) {
            return Ok(());
        }
        let is_empty = change.overwritten.as_ref().is_some_and(Content::is_empty);
        if !(options.fill_empty && is_empty && change.kind == ChangeKind::Add) {
            return Err(writing(Cause::Exists));
        }
        change.notes.push(FileNote::FilledEmpty);
        Ok(())
    }

    /// The file, or with `follow` off also the link, that the path names.
    fn existing(&mut self, path: &str, follow: bool) -> Result<Target, Cause> {
        let target = self.view.target(path, follow)?;
        match &target.node {
            None => Err(Cause::Missing { suggestion: self.view.close_name(path, &target) }),
            Some(Node::Directory) => Err(Cause::Directory),
            Some(Node::Special) => Err(Cause::Special),
            Some(Node::Link(_)) if self.view.leads_to_directory(&target.path) => {
                Err(Cause::Directory)
            }
            Some(Node::Link(_) | Node::File(_)) => Ok(target),
        }
    }
}
