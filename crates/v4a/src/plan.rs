//! What an edit would do, and the plans that a reviewer makes from that.

mod choice;
mod review;
mod text_edit;
mod texts;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use rpds::{RedBlackTreeMapSync, VectorSync};

pub use self::choice::Choice;
pub use self::review::Rejection;
pub use self::text_edit::{FileEdits, Position, TextEdit, TextRange};
pub use self::texts::{FileChange, LineChange};
use crate::file_names::FileNames;
use crate::root::Root;
use crate::words::{Subject, Success};
use crate::{Change, Content, Encoding, Options, json};

/// What an edit would do. Committing it does exactly this or fails.
#[derive(Clone, Debug)]
pub struct Plan {
    origin: Arc<Origin>,
    chosen: Arc<Chosen>,
    /// The bytes that a reviewer wants instead, by the index of the operation. A reviewer may amend
    /// thousands of files one by one, so each new plan shares these with the one before.
    amendments: RedBlackTreeMapSync<usize, Content>,
    /// The chosen changes with the amendments, once someone has asked for them.
    amended: Arc<OnceLock<v4a_applier::Plan>>,
    remarks: VectorSync<String>,
}

/// What the plans that are made from one another share.
#[derive(Debug)]
struct Origin {
    root: Root,
    options: Options,
    /// On the patch's text.
    notes: Vec<json::Note>,
    call_id: Option<String>,
}

/// The changes that a reviewer has not left out.
#[derive(Debug)]
struct Chosen {
    plan: v4a_applier::Plan,
    /// All the changes that the model asked for, if any has been left out.
    asked: Option<Arc<[Change]>>,
    names: OnceLock<FileNames>,
    last_writes: OnceLock<HashMap<PathBuf, usize>>,
}

impl Chosen {
    fn new(plan: v4a_applier::Plan, asked: Option<Arc<[Change]>>) -> Arc<Self> {
        Arc::new(Self { plan, asked, names: OnceLock::new(), last_writes: OnceLock::new() })
    }
}

impl Plan {
    pub(crate) fn new(
        plan: v4a_applier::Plan,
        notes: Vec<json::Note>,
        root: Root,
        options: &Options,
        call_id: Option<&str>,
    ) -> Self {
        let call_id = call_id.map(Into::into);
        Self {
            origin: Arc::new(Origin { root, options: options.clone(), notes, call_id }),
            chosen: Chosen::new(plan, None),
            amendments: RedBlackTreeMapSync::new_sync(),
            amended: Arc::default(),
            remarks: VectorSync::new_sync(),
        }
    }

    /// One change for each operation, in order.
    pub fn changes(&self) -> &[Change] {
        self.inner().changes()
    }

    /// Every path that a commit would touch: absolute, with links resolved, both ends of each move
    /// and new directories included.
    pub fn paths(&self) -> Vec<&Path> {
        self.inner().paths()
    }

    /// The difference that a commit would make, in git's format.
    pub fn diff(&self) -> Vec<u8> {
        crate::git_diff::write(&self.inner().net(), self.root())
    }

    /// What each operation does.
    pub fn files(&self) -> Vec<json::File> {
        json::File::each(self.changes(), &self.root().path)
    }

    /// Each repair that was made to the edit, such as re-indenting, and what a reviewer has done.
    pub fn notes(&self) -> Vec<json::Note> {
        self.summary(&self.general_notes()).notes()
    }

    /// The ID of the tool call that asked for this plan, if one did.
    pub fn call_id(&self) -> Option<&str> {
        self.origin.call_id.as_deref()
    }

    /// The plan as JSON, in the form of a dry run.
    pub fn to_json(&self) -> json::Outcome {
        self.summary(&self.general_notes()).to_json()
    }

    pub(crate) fn root(&self) -> &Root {
        &self.origin.root
    }

    pub(crate) fn subject(&self) -> Subject {
        let is_patch = self.chosen.plan.changes().iter().all(|change| change.form.is_patch());
        if is_patch { Subject::Patch } else { Subject::Edit }
    }

    pub(crate) fn is_made_from(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.origin, &other.origin)
    }

    /// Whether a commit would write just what the model asked for.
    pub(crate) fn is_as_asked(&self) -> bool {
        self.chosen.asked.is_none() && self.amendments.is_empty()
    }

    pub(crate) fn inner(&self) -> &v4a_applier::Plan {
        if self.amendments.is_empty() {
            return &self.chosen.plan;
        }
        self.amended.get_or_init(|| {
            let amendments = self.amendments.iter();
            let by_index =
                amendments.filter_map(|(op, new)| Some((self.index_of(*op)?, new.clone())));
            self.chosen.plan.amended(by_index)
        })
    }

    /// The index of an operation's change, unless it is left out.
    fn index_of(&self, op: usize) -> Option<usize> {
        let changes = self.chosen.plan.changes();
        // The changes of an undo belong to no operation, and go by their positions.
        match changes.first()?.op() {
            Some(_) => changes.binary_search_by_key(&Some(op), Change::op).ok(),
            None => (op < changes.len()).then_some(op),
        }
    }

    fn names(&self) -> &FileNames {
        let chosen = &self.chosen;
        chosen.names.get_or_init(|| FileNames::new(chosen.plan.changes(), &self.root().path))
    }

    fn encoding_of(&self, file: &Path) -> Option<Encoding> {
        self.origin.options.apply.encoding_of(file, &self.root().path)
    }

    fn summary<'a>(&'a self, notes: &'a [json::Note]) -> Success<'a> {
        let Origin { root, options, .. } = &*self.origin;
        Success { changes: self.changes(), notes, delta: None, root: &root.path, options }
    }
}

/// The summary and notes of a dry run.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary(&self.general_notes()).fmt(f)
    }
}
