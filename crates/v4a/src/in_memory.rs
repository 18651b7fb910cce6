//! Applying to files and texts that the caller holds.

use std::collections::BTreeMap;
use std::path::Path;

use v4a_applier::{FileSystem, RootPath};
use v4a_matcher::Edit;
use v4a_parser::{FileOp, Patch, UNNAMED_FILE};

use crate::root::Root;
use crate::{Delta, Error, ErrorKind, Memory, Options, Report, words};

impl Options {
    /// As [`crate::apply_in_memory`], under these options.
    pub fn apply_in_memory(
        &self,
        patch: &str,
        files: &mut BTreeMap<String, Vec<u8>>,
    ) -> Result<Report, Error> {
        let memory = Memory::from_files(files.iter().map(|(path, bytes)| (path, bytes.clone())));
        let memory = memory.map_err(|error| Error::new(ErrorKind::Input(error), self))?;
        let mut options = self.clone();
        options.apply.has_modes = false;
        options.apply.absolute_paths &= files.keys().any(|path| Path::new(path).has_root());
        let result = options.apply_to(&memory, &crate::parse(patch, self)?);
        match &result {
            Ok(report) => store(report.delta(), files),
            Err(error) => error.delta().into_iter().for_each(|delta| store(delta, files)),
        }
        result
    }

    /// Applies a patch to a tree in memory that nobody else uses meanwhile.
    #[doc(hidden)]
    pub fn apply_to(&self, memory: &Memory, patch: &Patch<'_>) -> Result<Report, Error> {
        self.refuse_empty(patch)?;
        let root = Root { path: memory.root().into(), is_on_disk: false };
        match memory.apply(patch, &self.apply) {
            Ok(delta) => Ok(Report::new(delta, words::notes::of_patch(patch), root, self)),
            Err(error) => Err(Error::new(error, self).under(root).about(patch)),
        }
    }

    pub(crate) fn refuse_empty(&self, patch: &Patch<'_>) -> Result<(), Error> {
        if patch.ops.is_empty() { Err(Error::new(ErrorKind::Empty, self)) } else { Ok(()) }
    }

    /// Parses the lines of one operation whose path is given apart, as in an `apply_patch_call`.
    pub(crate) fn parse_body<'a>(&self, op: FileOp<'a>, body: &'a str) -> Result<Patch<'a>, Error> {
        v4a_parser::parse_body(op, body, &self.parse).map_err(|error| Error::new(error, self))
    }

    /// The text of a new file, from lines that each start with `+`. As in the Agents SDK's create
    /// mode, the lines are joined by the diff's own line ending and the last gets none.
    pub fn create_from_diff(&self, diff: &str) -> Result<String, Error> {
        let mut options = self.clone();
        options.parse.repair_missing_plus = false;
        let mut patch = options.parse_body(FileOp::add(UNNAMED_FILE), diff)?;
        let Some(FileOp::Add { mut content, .. }) = patch.ops.pop() else {
            return Ok(String::new());
        };
        content.truncate(content.strip_suffix('\n').unwrap_or(&content).len());
        Ok(if diff.contains("\r\n") { content.replace('\n', "\r\n") } else { content })
    }

    /// As [`crate::apply_diff`], under these options.
    pub fn apply_diff(&self, text: &str, diff: &str) -> Result<String, Error> {
        let edits = self.diff_edits(text.as_bytes(), diff)?;
        let mut edited = String::with_capacity(text.len() + diff.len());
        let mut at = 0;
        for edit in &edits {
            edited.extend([&text[at..edit.range.start], &String::from_utf8_lossy(&edit.text)]);
            at = edit.range.end;
        }
        Ok(edited + &text[at..])
    }

    pub(crate) fn diff_edits(&self, text: &[u8], diff: &str) -> Result<Vec<Edit>, Error> {
        if diff.is_empty() {
            return Ok(Vec::new());
        }
        let patch = self.parse_body(FileOp::update(UNNAMED_FILE, None), diff)?;
        let Some(FileOp::Update { hunks, .. }) = patch.ops.first() else { return Ok(Vec::new()) };
        v4a_applier::place_in_text(text, hunks, &self.apply)
            .map_err(|cause| Error::new(ErrorKind::Text(cause), self))
    }
}

/// A file keeps the key that the caller gave it.
fn store(delta: &Delta, files: &mut BTreeMap<String, Vec<u8>>) {
    let mut unusual_keys: Option<BTreeMap<String, String>> = None;
    for change in delta.net() {
        let mut key = String::from(RootPath::of_names(&change.path));
        if change.old.is_some() && !files.contains_key(&key) {
            let plain = |key: &String| (RootPath::of_names(Path::new(key)).into(), key.clone());
            let keys = unusual_keys.get_or_insert_with(|| files.keys().map(plain).collect());
            key = keys.get(&key).cloned().unwrap_or(key);
        }
        match change.new.and_then(|new| new.content) {
            Some(content) => files.insert(key, content.bytes().into_owned()),
            None => files.remove(&key),
        };
    }
}
