//! The two profiles, which are presets of one engine's options.

use std::fmt;
use std::str::FromStr;

use v4a_applier::ApplyOptions;
use v4a_parser::ParseOptions;

/// A preset of [`Options`].
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Profile {
    /// Never a silent wrong edit, never half a patch.
    #[default]
    Safe,
    /// A drop-in for Codex 0.177.3.
    Codex,
}

/// A name that is no profile's.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("unknown profile {0:?}: use 'safe' or 'codex'")]
pub struct UnknownProfile(String);

impl FromStr for Profile {
    type Err = UnknownProfile;

    fn from_str(name: &str) -> Result<Self, UnknownProfile> {
        match name {
            "safe" => Ok(Self::Safe),
            "codex" => Ok(Self::Codex),
            _ => Err(UnknownProfile(name.to_owned())),
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Safe => "safe",
            Self::Codex => "codex",
        })
    }
}

/// How reports and errors read.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Wording {
    /// With notes, and with errors that let a model retry without reading the file again.
    Detailed,
    /// As Codex's, word for word.
    Codex,
}

/// All options. Start from a profile and change fields.
#[derive(Clone, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// How the text is read.
    pub parse: ParseOptions,
    /// How hunks are placed and files are written.
    pub apply: ApplyOptions,
    /// How results are told.
    pub wording: Wording,
    /// Whether the summary of an edit shows the changed lines, with their numbers and neighbours.
    pub shows_edited_lines: bool,
}

impl Options {
    /// The `safe` profile.
    pub fn safe() -> Self {
        Self {
            parse: ParseOptions::repairing(),
            apply: ApplyOptions::guarded(),
            wording: Wording::Detailed,
            shows_edited_lines: false,
        }
    }

    /// The `codex` profile.
    pub fn codex() -> Self {
        Self {
            parse: ParseOptions::lenient(),
            apply: ApplyOptions::sequential(),
            wording: Wording::Codex,
            shows_edited_lines: false,
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::safe()
    }
}

impl From<Profile> for Options {
    fn from(profile: Profile) -> Self {
        match profile {
            Profile::Safe => Self::safe(),
            Profile::Codex => Self::codex(),
        }
    }
}
