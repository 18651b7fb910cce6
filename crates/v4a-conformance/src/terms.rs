//! The names that scenarios, runs and reports share.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Error;

/// The working directory's name in the sandbox.
pub(crate) const ROOT: &str = "root";
/// A scenario writes this in place of the working directory's absolute path.
pub(crate) const ROOT_PLACEHOLDER: &str = "{{root}}";

/// A set of rules that an implementation can be held to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Profile {
    /// What Codex does, but for the differences that the specification lists.
    #[default]
    Codex,
    /// Never a silent wrong edit, never half a patch.
    Safe,
}

impl Profile {
    /// Every profile.
    pub const ALL: &[Self] = &[Self::Codex, Self::Safe];

    /// The name used on command lines, in `V4A_PROFILE` and in `scenario.yaml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Codex => "codex",
            Self::Safe => "safe",
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Profile {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let known = Self::ALL.iter().find(|profile| profile.name() == name);
        known.copied().ok_or_else(|| Error::UnknownProfile(name.to_owned()))
    }
}

/// How a scenario says what is to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A patch or a unified diff.
    Patch,
    /// A JSON list of replacements and writes. Only `safe` has rules for these.
    Edits,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[Self::Patch, Self::Edits];

    /// The file that holds it in a scenario's folder.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::Patch => "patch.txt",
            Self::Edits => "edits.json",
        }
    }
}

/// It displays as a noun for messages.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Patch => "patch",
            Self::Edits => "list of edits",
        })
    }
}

/// How an orderly run ended. A crash or a hang is neither.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// Success: exit status 0.
    Applied,
    /// A reported failure: exit status 1.
    Refused,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Applied => "applied",
            Self::Refused => "refused",
        })
    }
}
