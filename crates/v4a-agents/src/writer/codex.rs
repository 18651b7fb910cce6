//! Predicts what Codex makes of a patch, by planning it under the `codex` profile.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use v4a::{Options, Session, Workspace};
use v4a_parser::{FileOp, Hunk};

use super::{BOM, Files};
use crate::places::resolve;
use crate::planning::planned;

/// `None` if Codex would fail, or if the `codex` profile cannot tell.
pub(crate) fn predict(patch: &str, directory: &Path) -> Option<Files> {
    // Codex refuses a numbered header and one header below another. v4a's parser keeps neither.
    let lines: Vec<_> = patch.lines().collect();
    let is_numbered = lines.iter().any(|line| line.starts_with("@@ -"));
    let is_stacked = lines.windows(2).any(|pair| pair.iter().all(|it| it.starts_with("@@")));
    if is_numbered || is_stacked {
        return None;
    }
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
    let changes = planned(&session.plan_parsed(&parsed).ok()?, directory)?.changes;
    Some(changes.into_iter().map(|change| (change.path, change.after)).collect())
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
