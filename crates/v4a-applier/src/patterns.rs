//! Patterns that a user gives for paths, in the syntax of a `.gitignore` in the root.
//!
//! git lets a malformed pattern match nothing. For a pattern that guards secrets this would be a
//! leak, so here a pattern matches what it plainly means, or is an error.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::RootPath;
use crate::gitignore::Rules;

/// Each pair of braces multiplies the patterns.
const MOST_ALTERNATIVES: usize = 1000;
/// A backslash before any other character is likelier to be a separator of Windows than an escape.
const ESCAPABLE: &str = "#![]{}? ";

/// A pattern that would not match what its author meant.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("the pattern '{pattern}' {reason}")]
pub struct BadPattern {
    /// The pattern, as given.
    pub pattern: String,
    /// What is wrong with it, and what to write instead.
    pub reason: &'static str,
}

/// Patterns that have been checked. Of those that match a path, the last decides.
#[derive(Debug, Eq, PartialEq)]
pub(crate) struct Patterns {
    given: Vec<String>,
    as_written: Rules,
    in_lower_case: Rules,
}

impl Patterns {
    pub(crate) fn new(given: Vec<String>) -> Result<Self, BadPattern> {
        let mut text = String::new();
        for pattern in &given {
            let bad = |reason| BadPattern { pattern: pattern.clone(), reason };
            for line in gitignore_lines(pattern).map_err(bad)? {
                text.extend(line.nfc().chain(['\n']));
            }
        }
        let as_written = Rules::parse(text.as_bytes());
        let in_lower_case = Rules::parse(folded(&text).as_bytes());
        Ok(Self { given, as_written, in_lower_case })
    }

    /// Fails for a pattern that is an absolute path. Only the root can tell one from a pattern that
    /// starts with a slash, as `/conf/prod.yml` does.
    pub(crate) fn check_root(
        &self,
        root: &Path,
        exists: impl Fn(&Path) -> bool,
    ) -> Result<(), BadPattern> {
        let is_absolute = |pattern: &&String| {
            let path = pattern.trim_start_matches('!');
            let Some((first, rest)) = path.strip_prefix('/').and_then(|it| it.split_once('/'))
            else {
                return false;
            };
            let top = Path::new("/").join(first);
            let names_the_root = root.parent().is_some() && Path::new(path).starts_with(root);
            let is_at_top = !rest.is_empty() && (root.starts_with(&top) || exists(&top));
            names_the_root || is_at_top && !exists(&root.join(first))
        };
        let Some(pattern) = self.given.iter().find(is_absolute) else { return Ok(()) };
        let reason = "is an absolute path. Write it from the root, without a slash at its start";
        Err(BadPattern { pattern: pattern.clone(), reason })
    }

    /// Whether the path, or a directory above it, matches.
    pub(crate) fn matches(&self, path: &RootPath, is_directory: bool) -> bool {
        let path: String = path.as_str().nfc().collect();
        matches_with_parents(&self.as_written, &path, is_directory)
    }

    /// As [`Self::matches`], for a file system that ignores letter case.
    pub(crate) fn matches_in_any_case(&self, path: &RootPath, is_directory: bool) -> bool {
        let spellings = [folded(path.as_str()), folded(&as_windows_opens_it(path.as_str()))];
        spellings.iter().any(|path| matches_with_parents(&self.in_lower_case, path, is_directory))
    }
}

fn matches_with_parents(rules: &Rules, path: &str, is_directory: bool) -> bool {
    let mut parents = path.match_indices('/').map(|(end, _)| &path[..end]);
    let matches = |path, is_directory| rules.ignore(path, is_directory) == Some(true);
    !path.is_empty() && (parents.any(|parent| matches(parent, true)) || matches(path, is_directory))
}

/// Windows also opens a file with dots, spaces or a stream's name after its own.
fn as_windows_opens_it(path: &str) -> String {
    let without_stream = path.split(['/', '\\']).filter_map(|name| name.split(':').next());
    let names = without_stream.map(|name| name.trim_end_matches(['.', ' ']));
    names.filter(|name| !name.is_empty()).collect::<Vec<_>>().join("/")
}

fn folded(text: &str) -> String {
    text.to_uppercase().to_lowercase().nfc().collect()
}

/// The lines of a `.gitignore` that mean what the pattern does, or why there are none.
fn gitignore_lines(pattern: &str) -> Result<Vec<String>, &'static str> {
    let (sign, body) = pattern.strip_prefix('!').map_or(("", pattern), |body| ("!", body));
    let body = body.strip_prefix("./").map_or_else(|| body.to_owned(), |rest| format!("/{rest}"));
    let mut alternatives = with_braces_expanded(&body)?;
    for alternative in &alternatives {
        check_syntax(alternative)?;
    }
    // A file may really have braces in its name.
    if alternatives.len() > 1 {
        alternatives.push(body);
    }
    Ok(alternatives.into_iter().map(|alternative| format!("{sign}{alternative}")).collect())
}

fn check_syntax(pattern: &str) -> Result<(), &'static str> {
    let inner = pattern.strip_prefix('/').unwrap_or(pattern);
    let inner = inner.strip_suffix('/').unwrap_or(inner);
    let first_name = inner.split('/').next().unwrap_or_default();
    let is_escape = |after: &str| after.starts_with(|c| ESCAPABLE.contains(c));
    let starts_elsewhere = first_name == "~"
        || inner.contains('/') && (first_name.ends_with(':') || is_variable(first_name));
    if inner.trim().is_empty() {
        Err("is empty. To match everything, write '*'")
    } else if pattern.starts_with(char::is_whitespace) || pattern.contains(char::is_control) {
        Err("has a space at its start, or a control character. Give each pattern apart")
    } else if pattern.starts_with('#') {
        Err("would be a comment. Write '\\#' for a name that starts with '#'")
    } else if !pattern.split('\\').skip(1).all(is_escape) {
        Err("has a backslash. Write '/' between names")
    } else if inner.split('/').any(|name| matches!(name, "" | "." | "..")) {
        Err("has '//', '.' or '..' in it. Write the plain path from the root")
    } else if starts_elsewhere {
        Err("starts with '~', a variable or a drive. Write it from the root")
    } else if inner.split('/').any(has_unclosed_bracket) {
        Err("has a '[' that no ']' closes. Write '\\[' for the character itself")
    } else {
        Ok(())
    }
}

fn is_variable(name: &str) -> bool {
    let name = name.strip_prefix('$').map(|name| name.trim_matches(['{', '}']));
    name.is_some_and(|name| name.chars().all(|c| c.is_ascii_uppercase() || c == '_'))
}

fn has_unclosed_bracket(name: &str) -> bool {
    let name = name.replace("\\[", "");
    let Some((_, set)) = name.rsplit_once('[') else { return false };
    // A `]` right after the opening bracket is a member of the set.
    let mut members = set.trim_start_matches(['!', '^']).chars().skip(1);
    !members.any(|c| c == ']') && !name.ends_with("[[]")
}

/// `*.{yml,json}` becomes `*.yml` and `*.json`. Braces without a comma are part of a name.
fn with_braces_expanded(pattern: &str) -> Result<Vec<String>, &'static str> {
    let mut finished = Vec::new();
    let mut pending = vec![pattern.to_owned()];
    while let Some(pattern) = pending.pop() {
        match innermost_choice(&pattern)? {
            Some((before, choices, after)) => {
                let choices = choices.split(',').map(str::trim);
                pending.extend(choices.map(|choice| format!("{before}{choice}{after}")));
            }
            None => finished.push(pattern),
        }
        if finished.len() + pending.len() > MOST_ALTERNATIVES {
            return Err("has more than 1,000 alternatives in braces");
        }
    }
    Ok(finished)
}

/// The text before, inside and after the last pair of braces that holds a comma.
fn innermost_choice(pattern: &str) -> Result<Option<(&str, &str, &str)>, &'static str> {
    for (start, _) in pattern.rmatch_indices('{') {
        let before = &pattern[..start];
        let rest = &pattern[start + 1..];
        match rest.split_once('}') {
            _ if before.ends_with('\\') => {}
            Some((choices, after)) if choices.contains(',') => {
                return Ok(Some((before, choices, after)));
            }
            Some(_) => {}
            None => {
                return Err("has a '{' that no '}' closes. Write '\\{' for the character itself");
            }
        }
    }
    Ok(None)
}
