//! The log of repairs and refusals, and the time at which each agent last ran the hook.
//!
//! An entry has paths and codes, and never a file's text. The log is two files of JSON Lines: when
//! the newer is full it replaces the older. A hook that cannot write here still answers.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::{Error, places};

const NEWER: &str = "log.jsonl";
const OLDER: &str = "log.old.jsonl";
const FULL_AT_BYTES: u64 = 256 << 10;
const MOST_PATHS: usize = 10;
const LONGEST_PATH: usize = 500;
/// The cause of a repair for which v4a has no note.
const TOOL_WOULD_DIFFER: &str = "tool_would_differ";

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Repaired,
    Refused,
}

#[derive(Deserialize, Serialize)]
struct Entry {
    time: String,
    agent: String,
    action: Action,
    paths: Vec<String>,
    causes: BTreeSet<String>,
}

pub(crate) fn record(
    agent: &str,
    action: Action,
    paths: &BTreeSet<PathBuf>,
    mut causes: BTreeSet<String>,
) {
    if causes.is_empty() {
        causes.insert(TOOL_WOULD_DIFFER.to_owned());
    }
    let clipped = |path: &PathBuf| path.to_string_lossy().chars().take(LONGEST_PATH).collect();
    let entry = Entry {
        time: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        agent: agent.to_owned(),
        action,
        paths: paths.iter().take(MOST_PATHS).map(clipped).collect(),
        causes,
    };
    if let Ok(directory) = places::state() {
        let _ = append(&directory, &entry);
    }
}

fn append(directory: &Path, entry: &Entry) -> io::Result<()> {
    let newer = directory.join(NEWER);
    if newer.metadata().is_ok_and(|it| it.len() >= FULL_AT_BYTES) {
        fs::rename(&newer, directory.join(OLDER))?;
    }
    // One write, so that the lines of two hooks do not mix.
    open(directory, NEWER)?.write_all(format!("{}\n", serde_json::to_string(entry)?).as_bytes())
}

fn open(directory: &Path, name: &str) -> io::Result<File> {
    let mut options = File::options();
    options.create(true).append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.open(directory.join(name)).or_else(|_| {
        fs::create_dir_all(directory)?;
        options.open(directory.join(name))
    })
}

pub(crate) fn note_run(agent: &str) {
    if let Ok(directory) = places::state()
        && let Ok(file) = open(&directory, &format!("{agent}.ran"))
    {
        let _ = file.set_modified(SystemTime::now());
    }
}

pub(crate) fn last_run(agent: &str) -> Option<SystemTime> {
    places::state().ok()?.join(format!("{agent}.ran")).metadata().ok()?.modified().ok()
}

/// The last `count` entries, the oldest first, one on each line.
pub(crate) fn show(count: usize) -> Result<String, Error> {
    let mut entries = Vec::<Entry>::new();
    for name in [OLDER, NEWER] {
        let path = places::state()?.join(name);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            read => read.map_err(Error::at(&path))?,
        };
        // A hook that was killed may have left half a line.
        let lines = bytes.split(|byte| *byte == b'\n');
        entries.extend(lines.filter_map(|line| serde_json::from_slice(line).ok()));
    }
    if entries.is_empty() {
        return Ok("No edit has been repaired or refused yet.\n".to_owned());
    }
    Ok(entries[entries.len().saturating_sub(count)..].iter().map(line).collect())
}

fn line(entry: &Entry) -> String {
    let action = match entry.action {
        Action::Repaired => "repaired",
        Action::Refused => "refused",
    };
    let paths = entry.paths.join(", ").replace('\n', "\\n");
    let causes: Vec<_> = entry.causes.iter().map(|code| code.replace('_', " ")).collect();
    format!("{}  {:8}  {action:8}  {paths}  ({})\n", entry.time, entry.agent, causes.join(", "))
}
