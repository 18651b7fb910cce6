//! Paths that may be neither read nor written.

use std::path::{Component, Path};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use crate::gitignore::Rules;

/// Paths that no edit may read, write, list or suggest. The patterns have the syntax of a
/// `.gitignore` in the root.
///
/// ```
/// let mut options = v4a_applier::ApplyOptions::guarded();
/// options.deny = v4a_applier::Deny::new([".env*", "!.env.example", "secrets/"]);
/// ```
#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Deny {
    /// As they are written, and folded. `None` if there are no patterns.
    rules: Option<Arc<[Rules; 2]>>,
    /// Whether names are taken to ignore letter case, since nothing can tell.
    pub(crate) always_folds: bool,
}

impl Deny {
    /// Denies what these patterns match.
    pub fn new(patterns: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        // Git matches nothing with `./name`, but a guard must not fail in silence.
        let line = |pattern: &str| match pattern.split_once("./") {
            Some((sign @ ("" | "!"), rest)) => format!("{sign}/{rest}\n"),
            _ => format!("{pattern}\n"),
        };
        let text: String = patterns.into_iter().map(|it| line(it.as_ref())).collect();
        let text: String = text.nfc().collect();
        let rules = [Rules::parse(text.as_bytes()), Rules::parse(folded(&text).as_bytes())];
        Self {
            rules: (!text.is_empty()).then(|| rules.into()),
            always_folds: cfg!(any(windows, target_vendor = "apple")),
        }
    }

    /// Whether the path, or a directory above it, is denied. `ignores_case` is asked only if that
    /// decides it.
    pub(crate) fn has(
        &self,
        path: &Path,
        root: &Path,
        is_directory: bool,
        ignores_case: impl FnOnce() -> bool,
    ) -> bool {
        let Some([as_written, when_folded]) = self.rules.as_deref() else { return false };
        let names =
            path.strip_prefix(root).unwrap_or(path).components().map(|component| match component {
                Component::Normal(name) => name.to_string_lossy(),
                _ => "..".into(),
            });
        let path: String = names.collect::<Vec<_>>().join("/").nfc().collect();
        let matches = |rules: &Rules, path: &str| {
            let above = path.match_indices('/').map(|(end, _)| (&path[..end], true));
            above
                .chain([(path, is_directory)])
                .any(|(path, is_directory)| rules.ignore(path, is_directory) == Some(true))
        };
        // Windows also opens a file with dots, spaces or a stream's name after its own.
        let alias = || {
            let names = path
                .split(['/', '\\'])
                .map(|it| it.split(':').next().unwrap_or(it).trim_end_matches(['.', ' ']));
            folded(&names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join("/"))
        };
        !path.is_empty()
            && (matches(as_written, &path)
                || (matches(when_folded, &folded(&path)) || matches(when_folded, &alias()))
                    && (self.always_folds || ignores_case()))
    }
}

fn folded(text: &str) -> String {
    text.to_uppercase().to_lowercase().nfc().collect()
}
