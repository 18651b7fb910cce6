//! The options `--deny` and `--encoding`, which `v4a install` checks and `v4a hook` follows.

use std::path::Path;

use serde::{Deserialize, Serialize};
use v4a::{Deny, Encoding, Options};

use crate::Error;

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
    /// Fails for a value that is malformed, or for a pattern that is an absolute path.
    pub(crate) fn check(&self, project: &Path) -> Result<(), Error> {
        let options = self.options_denying(&self.deny)?;
        Ok(options.apply.check_patterns(project, Path::exists)?)
    }

    /// The options for any project. `/lib/key` means the project's own `lib`, but it would be
    /// refused as an absolute path in a project that has none. `./lib/key` means the same, and is
    /// never refused.
    pub(crate) fn options(&self) -> Result<Options, Error> {
        let patterns: Vec<_> = self.deny.iter().map(|it| plainly_relative(it)).collect();
        self.options_denying(&patterns)
    }

    fn options_denying(&self, patterns: &[String]) -> Result<Options, Error> {
        let mut options = Options::safe();
        options.apply.deny = Deny::new(patterns)?;
        options.apply.matching.encoding = self.named_encoding()?;
        Ok(options)
    }

    /// A phrase for each option, for the user.
    pub(crate) fn described(&self) -> impl Iterator<Item = String> {
        let denied = self.deny.iter().map(|pattern| format!("denies {pattern}"));
        denied.chain(self.encoding.iter().map(|label| format!("legacy encoding: {label}")))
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

fn plainly_relative(pattern: &str) -> String {
    let (sign, body) = pattern.strip_prefix('!').map_or(("", pattern), |body| ("!", body));
    let dot = if body.starts_with('/') { "." } else { "" };
    format!("{sign}{dot}{body}")
}
