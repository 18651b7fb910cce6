//! Which files the hook may quote.
//!
//! The hook runs outside the agent's sandbox and its deny rules, so it could read a file that the
//! model may not. It quotes a file only if the agent is known to let the model read it, and even
//! then not if the file is ignored or named like a secret. This covers errors, and also rewritten
//! calls, which an agent may show to its model.

use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use serde_json::Value;

use crate::agents::Agent;

const IGNORE_FILES: [&str; 5] =
    [".gitignore", ".git/info/exclude", ".ignore", ".geminiignore", ".aiexclude"];
const SECRET_NAMES: [&str; 6] = [".env*", "*.env", "*.pem", "*.key", ".netrc", ".npmrc"];

pub(super) struct Privacy<'a> {
    pub(super) agent: &'a dyn Agent,
    pub(super) message: &'a Value,
    pub(super) project: &'a Path,
}

impl Privacy<'_> {
    pub(super) fn may_quote(&self, path: &Path) -> bool {
        let (Ok(file), Ok(project)) = (path.canonicalize(), self.project.canonicalize()) else {
            return false;
        };
        // A link's own name may be the one that is ignored.
        let is_hidden = is_ignored(&file, &project) || is_ignored(path, self.project);
        !is_hidden && self.agent.lets_model_read(self.message, &file)
    }
}

/// Whether any one list ignores the file. Another list's exception does not undo that.
fn is_ignored(file: &Path, project: &Path) -> bool {
    let mut secrets = GitignoreBuilder::new(project);
    for name in SECRET_NAMES {
        // These patterns are fixed and valid.
        let _ = secrets.add_line(None, name);
    }
    let Ok(secrets) = secrets.build() else { return true };
    let (global, _) = GitignoreBuilder::new(project).build_global();
    let matches = |list: &Gitignore, directory: &Path| {
        let relative = file.strip_prefix(directory);
        relative.is_ok_and(|path| list.matched_path_or_any_parents(path, false).is_ignore())
    };
    if matches(&secrets, project) || matches(&global, project) {
        return true;
    }
    let mut directories = file.ancestors().skip(1).take_while(|it| it.starts_with(project));
    directories.any(|directory| {
        IGNORE_FILES.iter().any(|name| {
            let mut list = GitignoreBuilder::new(directory);
            list.add(directory.join(name));
            list.build().map_or(true, |list| matches(&list, directory))
        })
    })
}

/// The text of a file that a rewritten call may hold.
#[derive(Clone, Copy)]
pub(super) enum Quotable<'a> {
    Anything,
    /// Whitespace, punctuation, and the words that the model itself has sent.
    WordsOf(&'a str),
}

impl Quotable<'_> {
    pub(super) fn allows(self, text: &str) -> bool {
        self.allowed_at_start(text) == text.len()
    }

    /// The length of the longest start of `text` that may be quoted.
    pub(super) fn allowed_at_start(self, text: &str) -> usize {
        let mut length = 0;
        for word in text.split_inclusive(is_separator) {
            if !self.knows(word.trim_end_matches(is_separator)) {
                break;
            }
            length += word.len();
        }
        length
    }

    /// The length of the longest end of `text` that may be quoted.
    pub(super) fn allowed_at_end(self, text: &str) -> usize {
        let mut length = 0;
        for word in text.split_inclusive(is_separator).rev() {
            let letters = word.trim_end_matches(is_separator);
            if !self.knows(letters) {
                return length + word.len() - letters.len();
            }
            length += word.len();
        }
        length
    }

    fn knows(self, word: &str) -> bool {
        match self {
            Self::Anything => true,
            Self::WordsOf(sent) => sent.contains(word),
        }
    }
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric()
}
