//! The shape of `scenario.yaml`.
//!
//! Stored scenarios must load in every later release: add optional fields, and never rename,
//! remove or redefine one. Unknown fields are denied, so that a typo cannot switch a check off.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::{Entry, Outcome};

const NEWEST_FORMAT: u32 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Manifest {
    #[serde(rename = "format")]
    _format: Option<u32>,
    pub(crate) description: String,
    pub(crate) rules: Vec<String>,
    pub(crate) absolute_paths: bool,
    pub(crate) unix_only: bool,
    pub(crate) entries: Entries,
    pub(crate) codex: Option<Section>,
    pub(crate) safe: Option<Section>,
}

/// What one profile must do.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Section {
    pub(crate) rules: Vec<String>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) tree: Option<String>,
    pub(crate) entries: Entries,
    pub(crate) stdout: Option<String>,
    pub(crate) stderr: Option<String>,
    pub(crate) mentions: Vec<String>,
}

/// What git cannot hold, by path relative to the root.
pub(crate) type Entries = BTreeMap<PathBuf, Declared>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Declared {
    text: Option<String>,
    mode: Option<String>,
    link: Option<PathBuf>,
    kind: Option<Kind>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Directory,
    Fifo,
}

impl Declared {
    /// The entry that is meant, given what the scenario's folder has at the same path.
    pub(crate) fn into_entry(self, stored: Option<&Entry>) -> Result<Entry, &'static str> {
        let mode = self.mode.as_deref().map(parse_mode).transpose()?;
        match (self.text, self.link, self.kind, mode, stored) {
            (Some(text), None, None, mode, None) => Ok(Entry::file(text, mode)),
            (None, None, None, Some(_), Some(Entry::File { content, .. })) => {
                Ok(Entry::file(content.as_slice(), mode))
            }
            (None, Some(target), None, None, None) => Ok(Entry::Symlink(target)),
            (None, None, Some(Kind::Directory), None, None | Some(Entry::Directory)) => {
                Ok(Entry::Directory)
            }
            (None, None, Some(Kind::Fifo), None, None) => Ok(Entry::Special),
            _ => Err("give a new path one of `text`, `link` and `kind`, and only a file a `mode`"),
        }
    }
}

fn parse_mode(octal: &str) -> Result<u32, &'static str> {
    let mode = u32::from_str_radix(octal, 8).ok().filter(|&mode| mode <= 0o777);
    mode.ok_or("a mode is three octal digits")
}

/// Reads a YAML file of the suite. Its version is checked first, so that a newer file is
/// reported as newer rather than as having unknown fields.
pub(crate) fn parse<T: DeserializeOwned>(yaml: &[u8]) -> Result<T, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<u32>,
    }
    if let Ok(Versioned { format: Some(format) }) = serde_yaml::from_slice(yaml)
        && format > NEWEST_FORMAT
    {
        return Err(format!("format {format} needs a newer v4a-conformance"));
    }
    serde_yaml::from_slice(yaml).map_err(|error| error.to_string())
}
