//! Applying to files and texts that the caller holds.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use v4a_matcher::Edit;
use v4a_parser::{FileOp, UNNAMED_FILE};

use crate::{Delta, Error, ErrorKind, Memory, Operation, Options, Report, Workspace};

impl Options {
    /// As [`crate::apply_in_memory`], under these options.
    pub fn apply_in_memory(
        &self,
        patch: &str,
        files: &mut BTreeMap<String, Vec<u8>>,
    ) -> Result<Report, Error> {
        let memory = Memory::from_files(files.iter().map(|(path, bytes)| (path, bytes.clone())));
        let memory = memory.map_err(|error| Error::new(ErrorKind::Input(error), self))?;
        // The delta is how the result comes back, so it must hold every file whole.
        let mut options = self.clone();
        options.apply.max_recorded_bytes = u64::MAX;
        options.apply.has_modes = false;
        options.apply.absolute_paths &= files.keys().any(|path| Path::new(path).has_root());
        let result = Workspace::with_file_system(memory, options).apply(patch);
        match &result {
            Ok(report) => store(report.delta(), files),
            Err(error) => error.delta().into_iter().for_each(|delta| store(delta, files)),
        }
        result
    }

    /// The text of a new file, from lines that each start with `+`. As in the Agents SDK's create
    /// mode, the lines are joined by the diff's own line ending and the last gets none.
    pub fn create_from_diff(&self, diff: &str) -> Result<String, Error> {
        let mut options = self.clone();
        options.parse.repair_missing_plus = false;
        let mut patch = Operation::Create { path: UNNAMED_FILE, diff }.parse(&options)?;
        let Some(FileOp::Add { mut content, .. }) = patch.ops.pop() else {
            return Ok(String::new());
        };
        content.truncate(content.strip_suffix('\n').unwrap_or(&content).len());
        Ok(if diff.contains("\r\n") { content.replace('\n', "\r\n") } else { content })
    }

    /// As [`crate::apply_diff`], under these options.
    pub fn apply_diff(&self, text: &str, diff: &str) -> Result<String, Error> {
        let edits = self.diff_edits(text.as_bytes(), diff)?;
        let (mut edited, mut at) = (String::with_capacity(text.len() + diff.len()), 0);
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
        let op = FileOp::Update { path: UNNAMED_FILE.into(), move_to: None, hunks: Vec::new() };
        let patch = v4a_parser::parse_body(op, diff, &self.parse)
            .map_err(|error| Error::new(error, self))?;
        let Some(FileOp::Update { hunks, .. }) = patch.ops.first() else { return Ok(Vec::new()) };
        let mut matching = self.apply.matching.clone();
        matching.encoding = None;
        let placed = v4a_matcher::place(text, hunks, &matching);
        placed.map(|placed| placed.edits).map_err(|error| Error::new(ErrorKind::Match(error), self))
    }
}

/// A path's names, however it is spelt.
fn names(path: &Path) -> Vec<std::borrow::Cow<'_, str>> {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => drop(names.pop()),
            _ => {}
        }
    }
    names
}

/// A file keeps the key that the caller gave it.
fn store(delta: &Delta, files: &mut BTreeMap<String, Vec<u8>>) {
    let mut unusual_keys: Option<BTreeMap<String, String>> = None;
    for change in delta.net() {
        let mut key = names(&change.path).join("/");
        if change.old.is_some() && !files.contains_key(&key) {
            let plain = |key: &String| (names(Path::new(key)).join("/"), key.clone());
            let keys = unusual_keys.get_or_insert_with(|| files.keys().map(plain).collect());
            key = keys.get(&key).cloned().unwrap_or(key);
        }
        match change.new.and_then(|new| new.content) {
            Some(content) => files.insert(key, content.bytes().into_owned()),
            None => files.remove(&key),
        };
    }
}
