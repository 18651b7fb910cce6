//! Which files the hook may quote.
//!
//! The hook runs outside the agent's sandbox and its deny rules, so it could read a file that the
//! model may not. It quotes a file only if the agent is known to let the model read it, and even
//! then not if the file is ignored or named like a secret. This covers errors, and also rewritten
//! calls, which an agent may show to its model.

use std::fs;
use std::path::Path;

use gix_ignore::Search;
use gix_ignore::glob::pattern::Case;
use serde_json::Value;

use crate::agents::Agent;
use crate::places;

const IGNORE_FILES: [&str; 5] =
    [".gitignore", ".git/info/exclude", ".ignore", ".geminiignore", ".aiexclude"];
/// The usual places of git's list for all repositories, from the home directory.
const USER_IGNORE_FILES: [&str; 3] = [".config/git/ignore", ".gitignore", ".gitignore_global"];
const SECRET_NAMES: &str = ".env*\n*.env\n*.pem\n*.key\n.netrc\n.npmrc\n";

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
    let read = |directory: &Path, name| {
        String::from_utf8_lossy(&fs::read(directory.join(name)).unwrap_or_default()).into_owned()
    };
    let mut lists = vec![(project, SECRET_NAMES.to_owned())];
    if let Ok(home) = places::home() {
        lists.extend(USER_IGNORE_FILES.map(|name| (project, read(&home, name))));
    }
    for directory in file.ancestors().skip(1).take_while(|it| it.starts_with(project)) {
        lists.extend(IGNORE_FILES.map(|name| (directory, read(directory, name))));
    }
    lists
        .iter()
        .any(|(directory, list)| file.strip_prefix(directory).is_ok_and(|it| is_listed(it, list)))
}

/// Whether a list in the syntax of `.gitignore` has a relative path, or a directory above it.
fn is_listed(path: &Path, list: &str) -> bool {
    let search = Search::from_overrides(list.lines(), Default::default());
    let mut ancestors = path.ancestors().filter(|it| !it.as_os_str().is_empty());
    ancestors.any(|ancestor| {
        let name = ancestor.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let is_directory = Some(ancestor != path);
        let rule =
            search.pattern_matching_relative_path(name.as_str().into(), is_directory, Case::Fold);
        rule.is_some_and(|rule| !rule.pattern.is_negative())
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

    /// As [`Self::allows`], for a text that may start or end inside a word.
    pub(super) fn allows_excerpt(self, text: &str) -> bool {
        let Self::WordsOf(sent) = self else { return true };
        let rest = text.trim_start_matches(char::is_alphanumeric);
        let middle = rest.trim_end_matches(char::is_alphanumeric);
        let cut_words = [&text[..text.len() - rest.len()], &rest[middle.len()..]];
        self.allows(middle) && cut_words.iter().all(|part| sent.contains(part))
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
            Self::WordsOf(sent) => word.is_empty() || has_word(sent, word),
        }
    }
}

/// A part of a longer word does not count: to send `1234567` is not to know `3456`.
fn has_word(text: &str, word: &str) -> bool {
    text.match_indices(word).any(|(start, _)| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + word.len()..].starts_with(char::is_alphanumeric)
    })
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric()
}
