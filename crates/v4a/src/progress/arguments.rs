//! Follows a call's JSON arguments while they arrive, and yields the patch that they hold.

use crate::vendors::is_patch_argument;

/// A piece may end inside an escape, or between the two escapes of a surrogate pair.
const LONGEST_ESCAPE: usize = 12;

#[derive(Debug, Default)]
pub(crate) struct Arguments {
    depth: usize,
    /// What has come of the open string and has not been passed on, still escaped.
    string: Option<String>,
    is_escaped: bool,
    /// The last string of the outermost object, and whether a colon has followed it.
    key: String,
    is_in_value: bool,
    has_patch: bool,
    /// Whether the patch has an escape that means nothing, such as half a surrogate pair.
    is_broken: bool,
}

impl Arguments {
    /// The next piece of the patch, from the next piece of JSON.
    pub(crate) fn push(&mut self, delta: &str) -> String {
        let mut text = String::new();
        if self.is_broken {
            return text;
        }
        for c in delta.chars() {
            match (&mut self.string, c) {
                (Some(_), '"') if !self.is_escaped => text += &self.end_string(),
                (Some(string), _) => {
                    string.push(c);
                    self.is_escaped = c == '\\' && !self.is_escaped;
                }
                (None, '"') => self.string = Some(String::new()),
                (None, '{' | '[') => self.depth += 1,
                (None, '}' | ']') => self.depth = self.depth.saturating_sub(1),
                (None, ':' | ',') if self.depth == 1 => self.is_in_value = c == ':',
                (None, _) => {}
            }
        }
        let is_in_patch = self.is_in_patch();
        if let Some(string) = self.string.as_mut().filter(|_| is_in_patch) {
            let ends = (string.len().saturating_sub(LONGEST_ESCAPE)..=string.len()).rev();
            let decoded = ends.filter_map(|end| Some((end, unescaped(string.get(..end)?)?))).next();
            match decoded {
                Some((end, piece)) => {
                    string.drain(..end);
                    text += &piece;
                }
                None => self.is_broken = true,
            }
        }
        text
    }

    fn is_in_patch(&self) -> bool {
        self.depth == 1 && self.is_in_value && !self.has_patch && is_patch_argument(&self.key)
    }

    fn end_string(&mut self) -> String {
        let string = self.string.take().and_then(|it| unescaped(&it)).unwrap_or_default();
        if self.is_in_patch() {
            self.has_patch = true;
            return string;
        } else if self.depth == 1 && !self.is_in_value {
            self.key = string;
        }
        String::new()
    }
}

fn unescaped(text: &str) -> Option<String> {
    serde_json::from_str(&format!("\"{text}\"")).ok()
}
