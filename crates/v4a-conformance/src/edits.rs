//! The shape of `edits.json`: replacements and writes, which are applied as one commit.
//!
//! Unknown fields are denied, so that a typo cannot turn a scenario into a test of bad input.

use std::num::NonZeroUsize;
use std::ops::Not;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(tag = "op", rename_all = "lowercase", deny_unknown_fields)]
pub(crate) enum Edit {
    Replace {
        path: String,
        old: String,
        new: String,
        #[serde(default, skip_serializing_if = "Not::not")]
        all: bool,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        count: Option<NonZeroUsize>,
    },
    Write {
        path: String,
        content: String,
    },
}

impl Edit {
    pub(crate) fn path(&self) -> &str {
        match self {
            Self::Replace { path, .. } | Self::Write { path, .. } => path,
        }
    }
}

pub(crate) fn parse(json: &[u8]) -> Result<Vec<Edit>, String> {
    serde_json::from_slice(json).map_err(|error| error.to_string())
}
