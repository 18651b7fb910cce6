//! The encoding of each file that is not UTF-8, by patterns of paths. No encoding is ever guessed.

use std::path::Path;
use std::sync::Arc;

use v4a_matcher::Encoding;

use crate::patterns::Patterns;
use crate::{BadPattern, RootPath};

/// Patterns of paths, each with the encoding of the files that match it. The last match decides.
///
/// ```
/// use v4a_applier::{ApplyOptions, Encodings};
///
/// let shift_jis = v4a_matcher::Encoding::for_label("shift_jis").unwrap();
/// let mut options = ApplyOptions::guarded();
/// options.encodings = Encodings::new([("legacy/*.bat", shift_jis)])?;
/// # Ok::<(), v4a_applier::BadPattern>(())
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Encodings(Option<Arc<[(Patterns, Encoding)]>>);

impl Encodings {
    /// The patterns have the syntax of [`crate::Deny`].
    pub fn new(
        entries: impl IntoIterator<Item = (impl AsRef<str>, Encoding)>,
    ) -> Result<Self, BadPattern> {
        let mut checked = Vec::new();
        for (pattern, encoding) in entries {
            checked.push((Patterns::new(vec![pattern.as_ref().to_owned()])?, encoding));
        }
        Ok(Self((!checked.is_empty()).then(|| checked.into())))
    }

    pub(crate) fn patterns(&self) -> impl Iterator<Item = &Patterns> {
        self.0.iter().flat_map(|entries| entries.iter()).map(|(patterns, _)| patterns)
    }

    pub(crate) fn of(&self, path: &Path, root: &Path) -> Option<Encoding> {
        let entries = self.0.as_deref()?;
        let path = RootPath::or_from_top(path, root);
        let (_, encoding) = entries.iter().rfind(|(patterns, _)| patterns.matches(&path, false))?;
        Some(*encoding)
    }
}
