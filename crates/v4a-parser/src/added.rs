//! The text of an Add in which some lines lack their `+`.
//!
//! Such lines are usually content. But the whole may be a hunk, and lines around the `+` lines may
//! be a wrapper or a remark. Which it is shows only once the Add has ended.

use std::ops::Range;

use crate::ParseErrorKind as Kind;
use crate::marker::{fence, is_changed_line};

const MOST_WRAPPING_LINES: usize = 16;
/// Tags that harnesses put around a tool's arguments.
const WRAPPER_TAGS: [&str; 16] = [
    "apply_patch",
    "arg_value",
    "code",
    "content",
    "contents",
    "diff",
    "file",
    "file_text",
    "function",
    "function_calls",
    "input",
    "invoke",
    "parameter",
    "patch",
    "tool_call",
    "write_to_file",
];
/// How a model starts a sentence about its own patch.
const REMARKS: [&str; 16] = [
    "Done",
    "Here is ",
    "Here's ",
    "Hope ",
    "I added ",
    "I created ",
    "I have ",
    "I'll ",
    "I've ",
    "Let me know",
    "That's ",
    "The above ",
    "The file above ",
    "This adds ",
    "This creates ",
    "This patch ",
];
/// Files that hold sentences. So may one without an extension.
const PROSE_EXTENSIONS: [&str; 12] =
    ["adoc", "htm", "html", "markdown", "md", "mdc", "mdx", "org", "rst", "tex", "text", "txt"];

#[derive(Debug, Default)]
pub(crate) struct Added {
    /// From the first `+` line to the end of the last, in the content.
    prefixed: Option<Range<usize>>,
    /// The number of the first line without `+`.
    pub(crate) first_bare: Option<usize>,
    /// Whether one such line is between two `+` lines.
    has_gap: bool,
    /// Whether one such line starts as no line of a hunk does.
    has_plain_line: bool,
    /// The first that reads as context, or as removed above a `+` line.
    hunk_line: Option<(usize, String)>,
    /// The last line, if it reads as removed.
    removed: Option<(usize, String)>,
    /// Whether the first line lacks its `+` and starts with a space.
    is_indented: bool,
}

impl Added {
    pub(crate) fn push_prefixed(&mut self, content: &mut String, text: &str) {
        let start = self.prefixed.as_ref().map_or(content.len(), |prefixed| prefixed.start);
        self.has_gap |= self.prefixed.as_ref().is_some_and(|prefixed| prefixed.end < content.len());
        content.extend([text, "\n"]);
        self.prefixed = Some(start..content.len());
        if self.removed.is_some() && self.hunk_line.is_none() {
            self.hunk_line = self.removed.take();
        }
    }

    pub(crate) fn push_bare(&mut self, content: &mut String, number: usize, line: &str) {
        self.first_bare.get_or_insert(number);
        if !line.trim().is_empty() {
            self.has_plain_line |= !line.starts_with([' ', '-']);
            self.is_indented |= content.is_empty() && line.starts_with(' ');
            // No code is indented by one space, but for the inside of a comment.
            let is_context =
                line.strip_prefix(' ').is_some_and(|rest| !rest.starts_with([' ', '*']));
            self.removed = is_changed_line(line).then(|| (number, line.to_owned()));
            if self.hunk_line.is_none() && (self.is_indented || is_context) {
                self.hunk_line = Some((number, line.to_owned()));
            }
        }
        content.extend([line, "\n"]);
    }

    /// The line that shows the Add to be a hunk.
    pub(crate) fn take_hunk_line(&mut self, content: &str) -> Option<(usize, String)> {
        let has_change =
            self.prefixed.is_some() || self.is_indented && content.lines().any(is_changed_line);
        self.hunk_line.take().filter(|_| has_change && !self.has_plain_line)
    }

    /// Whether this part of the content has a line without `+`.
    pub(crate) fn has_bare_line(&self, part: &Range<usize>) -> bool {
        self.has_gap || self.prefixed.as_ref() != Some(part)
    }

    /// The part of the content that is the file, without fences and tags around it.
    pub(crate) fn unwrapped(&self, path: &str, content: &str) -> Result<Range<usize>, Kind> {
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let is_prose = name.rsplit_once('.').is_none_or(|(_, end)| PROSE_EXTENSIONS.contains(&end));
        let first_line = content.find('\n').map_or(0, |end| end + 1);
        let unprefixed = if is_prose { 0..0 } else { first_line..first_line };
        let inner = self.prefixed.clone().unwrap_or(unprefixed);
        let is_remark = |line: &str| {
            self.prefixed.is_some() && (is_known_remark(line) || !is_prose && is_sentence(line))
        };
        let opener = lines(content, 0..inner.start).rfind(|(_, line)| fence(line).is_some());
        let mut kept = opener.map_or(0, |(at, line)| at + line.len())..content.len();
        let is_open =
            lines(content, kept.clone()).filter(|(_, it)| fence(it).is_some()).count() % 2 == 1;
        let closer =
            lines(content, inner.end..content.len()).rfind(|(_, line)| fence(line).is_some());
        let closer = closer.filter(|(_, line)| is_open && fence(line) == Some(line.trim_end()));
        // Text of the file beyond a fence shows that the fence is the file's too.
        let is_content = |line: &str| {
            let line = line.trim();
            let is_tag = is_opener(line, "") || is_closer(line, "", true);
            !(line.is_empty() || is_tag || is_known_remark(line) || !is_prose && is_sentence(line))
        };
        let above = opener.map_or(0..0, |(at, _)| 0..at);
        let below = opener.and(closer).map_or(0..0, |(at, line)| at + line.len()..content.len());
        if lines(content, above).chain(lines(content, below)).any(|(_, line)| is_content(line)) {
            return Err(Kind::FenceInAdd);
        }
        match (opener, closer) {
            (Some(_), Some((end, _))) => return Ok(kept.start..end),
            // The file closes this fence itself.
            (Some(_), None) if is_open => kept.start = 0,
            _ => {}
        }
        if self.leaves_code_block(content, is_prose) {
            return Err(Kind::FenceInAdd);
        }
        let starts_bare = self.prefixed.as_ref().is_none_or(|prefixed| prefixed.start > kept.start);
        let mut remark = None;
        let below = lines(content, inner.end..content.len()).rev();
        for (at, line) in below.filter(|(_, it)| !it.trim().is_empty()).take(MOST_WRAPPING_LINES) {
            if closer.is_some_and(|(end, _)| end == at)
                || is_closer(line.trim(), &content[kept.start..at], starts_bare)
            {
                (kept.end, remark) = (at, None);
            } else if is_remark(line.trim_end()) {
                remark = Some(line);
            } else {
                break;
            }
        }
        if kept.start == 0 {
            let first = lines(content, 0..inner.start).find(|(_, line)| !line.trim().is_empty());
            match first {
                Some((at, line)) if is_opener(line.trim(), &content[..kept.end]) => {
                    kept.start = at + line.len()
                }
                Some((_, line)) if is_remark(line.trim_end()) => remark = Some(line),
                _ => {}
            }
        }
        if kept.end < content.len() {
            let blank = lines(content, inner.end..kept.end).rev().take_while(|(_, it)| *it == "\n");
            kept.end = blank.last().map_or(kept.end, |(at, _)| at);
        }
        remark.map_or(Ok(kept), |line| Err(Kind::RemarkInAdd(line.trim_end().into())))
    }

    /// Whether the `+` lines are followed by a closing fence, a remark and an opening fence. The
    /// model has then left its code block to talk between two operations.
    fn leaves_code_block(&self, content: &str, is_prose: bool) -> bool {
        let Some(prefixed) = &self.prefixed else { return false };
        let below = content[prefixed.end..].lines().filter(|line| !line.trim().is_empty());
        let below: Vec<_> = below.collect();
        let [first, between @ .., last] = &below[..] else { return false };
        let is_talk = |line: &&str| is_known_remark(line) || is_sentence(line);
        fence(first) == Some(first.trim_end())
            && fence(last).is_some()
            && (!is_prose || !between.is_empty() && between.iter().all(is_talk))
    }
}

/// The lines in a range of the content, each with its offset and its line feed.
fn lines(content: &str, range: Range<usize>) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let offset = |line: &str| line.as_ptr().addr() - content.as_ptr().addr();
    content[range].split_inclusive('\n').map(move |line| (offset(line), line))
}

fn is_wrapper_tag(name: &str) -> bool {
    WRAPPER_TAGS.contains(&name.rsplit(':').next().unwrap_or(name))
}

/// Whether the line ends something that began outside the file, whose text so far is `above`.
/// A tag on its first line can be a wrapper's only if that line lacks its `+`.
fn is_closer(line: &str, above: &str, starts_bare: bool) -> bool {
    let Some(tags) = line.strip_prefix("</").and_then(|rest| rest.strip_suffix('>')) else {
        return line == "EOF" && !above.contains("<<");
    };
    let first_line = above.lines().next().unwrap_or_default().trim();
    tags.splitn(MOST_WRAPPING_LINES, "></").all(|name| {
        let is_wrapped =
            starts_bare && is_opener(first_line, "") && above.matches('<').count() == 1;
        let is_opened = || above.contains(&format!("<{name}")) && !is_wrapped;
        let is_name = name.chars().all(|c| c.is_ascii_alphanumeric() || "_:-".contains(c));
        (is_wrapper_tag(name) || is_name && !above.contains('<')) && !is_opened()
    })
}

/// Whether the line is a wrapper's tag that the file's text does not close.
fn is_opener(line: &str, text: &str) -> bool {
    let name =
        line.strip_prefix('<').and_then(|rest| rest.strip_suffix('>')?.split([' ', '=']).next());
    name.is_some_and(|name| is_wrapper_tag(name) && !text.contains(&format!("</{name}")))
}

fn is_known_remark(line: &str) -> bool {
    REMARKS.iter().any(|start| line.starts_with(start))
        && (line.ends_with(['.', '!', ':']) || is_sentence(line))
}

/// Whether the line is three or more words of English, and so no code.
fn is_sentence(line: &str) -> bool {
    let text = line.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let (is_bracketed, text) = (text.is_some(), text.unwrap_or(line));
    let is_word = |word: &&str| {
        word.trim_end_matches([',', '.', ':', '!']).chars().all(|c| c.is_lowercase() || c == '\'')
    };
    let words = || text.split(' ').filter(|word| !word.is_empty());
    let mut start = text.chars();
    let is_capitalised = start.next().is_some_and(char::is_uppercase)
        && start.next().is_some_and(|c| !c.is_uppercase());
    words().count() >= 3
        && !text.contains(['=', ';', '{', '}', '<', '>'])
        && 2 * words().filter(is_word).count() > words().count()
        && (is_capitalised || is_bracketed && text.ends_with('.'))
}
