//! The directory that a result's paths lie in.

use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Root {
    pub(crate) path: Arc<Path>,
    pub(crate) is_on_disk: bool,
}

impl Root {
    /// Where a git diff's paths start: the top of the repository that holds the root, if any.
    /// Even in a subdirectory `git apply` reads them from there, and skips those that lie elsewhere.
    pub(crate) fn diff_base(&self) -> &Path {
        if !self.is_on_disk {
            return &self.path;
        }
        let ceilings = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
        let is_searched = |directory: &&Path| {
            **directory == *self.path
                || std::env::split_paths(&ceilings).all(|it| it != **directory)
        };
        let is_top = |directory: &&Path| {
            let git = directory.join(".git");
            git.is_file() || git.join("HEAD").exists()
        };
        self.path.ancestors().take_while(is_searched).find(is_top).unwrap_or(&self.path)
    }
}
