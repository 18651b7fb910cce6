//! What v4a would write for an edit. Only this module plans with the `v4a` library.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use v4a::json::Problem;
use v4a::{Deny, Encoding, Occurrences, Options, Plan, Session, Workspace};
use v4a_parser::{FileOp, Hunk};

use crate::Error;
use crate::edit::Edit;
use crate::places::{read_if_present, resolve};
use crate::writer::BOM;

/// The options that `v4a install` keeps for the hook.
#[derive(clap::Args, Clone, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Rules {
    /// Refuse edits to paths that match this pattern of a .gitignore; may be repeated
    #[arg(long, value_name = "PATTERN")]
    pub(crate) deny: Vec<String>,
    /// The encoding of files that are not UTF-8, such as latin1 or shift_jis
    #[arg(long, value_name = "LABEL")]
    pub(crate) encoding: Option<String>,
}

impl Rules {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.options().map(drop)
    }

    fn options(&self) -> Result<Options, Error> {
        let mut options = Options::safe();
        options.apply.deny =
            Deny::new(&self.deny).map_err(|error| Error::BadRule(error.to_string()))?;
        options.apply.matching.encoding = self.named_encoding()?;
        Ok(options)
    }

    fn named_encoding(&self) -> Result<Option<Encoding>, Error> {
        let Some(label) = &self.encoding else { return Ok(None) };
        let advice = "try latin1, windows-1251, shift_jis, gbk or utf-16le";
        let unknown = || Error::BadRule(format!("{label:?} is not a supported encoding; {advice}"));
        Encoding::for_label(label).ok_or_else(unknown).map(Some)
    }

    /// A file's text without its BOM. Bytes of an unknown encoding become U+FFFD.
    pub(crate) fn decode(&self, file: &[u8]) -> String {
        Encoding::decode_file(file, self.named_encoding().ok().flatten())
    }
}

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
                let occurrences = if *all { Occurrences::All } else { Occurrences::ONE };
                let edits = replacements.iter();
                let edits = edits.map(|it| v4a::replace(path, &it.old, &it.new, occurrences));
                self.session.plan_parsed(&edits.collect())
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

/// What Codex makes of a patch. `None` if it fails, or if the `codex` profile cannot tell.
pub(crate) fn plan_as_codex(patch: &str, directory: &Path) -> Option<Vec<FileChange>> {
    let session = Session::new(Workspace::open(directory, Options::codex()).ok()?);
    let parsed = v4a::parse(patch, session.options()).ok()?;
    // Unlike Codex's program, the agent refuses a patch that names a path twice.
    let mut named = BTreeSet::new();
    let mut paths = parsed.ops.iter().flat_map(|it| [Some(it.path()), it.move_to()]).flatten();
    if !paths.all(|path| named.insert(resolve(directory, path))) {
        return None;
    }
    for operation in &parsed.ops {
        if let FileOp::Update { path, hunks, .. } = operation
            && !is_within_codex(&fs::read_to_string(resolve(directory, path)).ok()?, hunks)
        {
            return None;
        }
    }
    Some(planned(&session.plan_parsed(&parsed).ok()?, directory)?.changes)
}

/// The `codex` profile does more than Codex on purpose. This is whether an update does without
/// that: it has hunks, each header is a whole line, and no hunk relies on a BOM being skipped.
fn is_within_codex(file: &str, hunks: &[Hunk<'_>]) -> bool {
    let has_line = |header: &str| file.lines().any(|line| line.trim() == header.trim());
    let line_after_bom = file.strip_prefix(BOM).and_then(|text| text.lines().next());
    let is_plain = |hunk: &Hunk<'_>| {
        let first_line = hunk.old_lines().next().map(str::trim);
        let skips_bom = line_after_bom.is_some_and(|line| Some(line.trim()) == first_line);
        !skips_bom && hunk.headers.iter().all(|header| has_line(header))
    };
    !hunks.is_empty() && hunks.iter().all(is_plain)
}

/// Where a path is after the operations so far.
struct Fate {
    name: String,
    exists: bool,
    moved_from: Option<PathBuf>,
}

fn planned(plan: &Plan, directory: &Path) -> Option<Planned> {
    let outcome = plan.to_json();
    let mut fates = BTreeMap::<PathBuf, Fate>::new();
    for operation in outcome.files {
        let path = resolve(directory, &operation.path);
        let mut moved_from = fates.remove(&path).and_then(|earlier| earlier.moved_from);
        if let Some(name) = operation.move_to.clone() {
            let moved_from = Some(moved_from.take().unwrap_or_else(|| path.clone()));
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
        changes.push(FileChange {
            name: fate.name,
            path,
            before,
            after,
            moved_from: fate.moved_from,
        });
    }
    let repairs = outcome.notes.into_iter().map(|note| note.code.to_string()).collect();
    Some(Planned { changes, repairs })
}
