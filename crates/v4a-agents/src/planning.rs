//! What v4a would write for an edit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use v4a::json::Problem;
use v4a::{Occurrences, Patch, Plan, Session, Workspace};
use v4a_parser::{FileOp, Order};

use crate::edit::{Edit, Replacement};
use crate::places::{read_if_present, resolve};
use crate::rules::Rules;

/// What an edit does to one path, all its operations taken together.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct FileChange {
    /// The path as the edit spells it, or as v4a has repaired it.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    pub(crate) before: Option<Vec<u8>>,
    pub(crate) after: Option<Vec<u8>>,
    /// The file that is moved here.
    pub(crate) moved_from: Option<PathBuf>,
    /// Whether a file takes the place of a symbolic link. `before` is then that of its target.
    pub(crate) replaces_link: bool,
}

#[derive(Debug, Eq, PartialEq)]
pub(crate) struct Planned {
    pub(crate) changes: Vec<FileChange>,
    /// The codes of v4a's notes, which name its repairs.
    pub(crate) repairs: BTreeSet<String>,
}

/// Why there is no plan.
#[derive(Debug)]
pub(crate) enum Failure {
    Refused {
        message: String,
        problems: Vec<Problem>,
    },
    /// v4a could not look at the edit.
    Unavailable,
}

pub(crate) struct Planner<'a> {
    session: Session,
    directory: &'a Path,
    add_replaces_files: bool,
}

impl<'a> Planner<'a> {
    pub(crate) fn open(
        project: &Path,
        directory: &'a Path,
        rules: &Rules,
        add_replaces_files: bool,
    ) -> Option<Self> {
        let workspace = Workspace::open(project, rules.options().ok()?).ok()?;
        let session = Session::new(workspace.in_directory(directory));
        Some(Self { session, directory, add_replaces_files })
    }

    pub(crate) fn plan(&self, edit: &Edit) -> Result<Planned, Failure> {
        let plan = match edit {
            Edit::Replace { path, replacements, all } => {
                self.session.plan_parsed(&replacing(path, replacements, *all))
            }
            Edit::Write { path, content } => self.session.plan_parsed(&v4a::write(path, content)),
            Edit::Patch(patch) => self.plan_patch(patch),
        };
        match plan {
            Ok(plan) => planned(&plan, self.directory).ok_or(Failure::Unavailable),
            Err(error) => {
                let problems = error.to_json().errors;
                Err(Failure::Refused { message: error.to_string(), problems })
            }
        }
    }

    fn plan_patch(&self, text: &str) -> Result<Plan, v4a::Error> {
        let mut patch = v4a::parse(text, self.session.options())?;
        let mut named_earlier = BTreeSet::new();
        for operation in &mut patch.ops {
            let file = resolve(self.directory, operation.path());
            let is_rewrite = self.add_replaces_files && file.is_file();
            if named_earlier.insert(file)
                && is_rewrite
                && let FileOp::Add { path, content, .. } = operation
            {
                // As a write, it keeps the file's format and is checked for placeholders.
                let content = std::mem::take(content).into();
                *operation = FileOp::Write { path: path.clone(), content, may_replace: true };
            }
        }
        self.session.plan_parsed(&patch)
    }
}

/// Only pi sends several replacements in one call, and it looks for each in the original file.
fn replacing<'a>(path: &'a str, replacements: &'a [Replacement], all: bool) -> Patch<'a> {
    let occurrences = if all { Occurrences::All } else { Occurrences::ONE };
    let convert = |Replacement { old, new }: &'a Replacement| v4a_parser::Replacement {
        old: old.into(),
        new: new.into(),
        occurrences,
    };
    let replacements = replacements.iter().map(convert).collect();
    Patch::new(vec![FileOp::Replace { path: path.into(), replacements, order: Order::InOriginal }])
}

/// Where a path is after the operations so far.
struct Fate {
    name: String,
    exists: bool,
    moved_from: Option<PathBuf>,
}

pub(crate) fn planned(plan: &Plan, directory: &Path) -> Option<Planned> {
    let outcome = plan.to_json();
    let mut fates = BTreeMap::<PathBuf, Fate>::new();
    let mut created = BTreeSet::new();
    for operation in outcome.files {
        let path = resolve(directory, &operation.path);
        if operation.op == "add" {
            created.insert(path.clone());
        }
        let mut moved_from = fates.remove(&path).and_then(|earlier| earlier.moved_from);
        if let Some(name) = operation.move_to.clone() {
            let moved_from = Some(moved_from.take().unwrap_or_else(|| path.clone()));
            created.insert(resolve(directory, &name));
            fates.insert(resolve(directory, &name), Fate { name, exists: true, moved_from });
        }
        let exists = operation.op != "delete" && operation.move_to.is_none();
        fates.entry(path).or_insert(Fate { name: operation.path, exists, moved_from });
    }
    let mut changes = Vec::new();
    for (path, fate) in fates {
        let mut after = None;
        if fate.exists {
            after = Some(plan.content(&fate.name).ok()??.bytes().to_vec());
        }
        let before = read_if_present(&path);
        let replaces_link = fate.exists && created.contains(&path) && path.is_symlink();
        changes.push(FileChange {
            name: fate.name,
            path,
            before,
            after,
            moved_from: fate.moved_from,
            replaces_link,
        });
    }
    let repairs = outcome.notes.into_iter().map(|note| note.code.to_string()).collect();
    Some(Planned { changes, repairs })
}
