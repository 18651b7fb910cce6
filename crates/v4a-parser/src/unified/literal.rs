//! One file's section exactly as git writes it, read as git reads it.
//!
//! Nothing is repaired here. At the first line that git would not have written, the section is
//! handed back, and its lines go through the lenient reader instead.

use std::borrow::Cow;

use super::header::{HeaderLine, is_empty_blob};
use super::names::{created, unquote};
use super::prose::is_code;
use super::section::{converts_endings, counts};
use crate::body::Body;
use crate::marker::{END_OF_FILE, resembles_marker};
use crate::{FileOp, Hunk, Line, LineKind, ParseError, ParseErrorKind, Unsupported};

/// No system has longer paths, and splitting a pair of them takes quadratic time.
const LONGEST_NAMES: usize = 16 << 10;

/// What a line means for the section.
#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Step {
    Taken,
    /// The section is complete, and the line is no part of it.
    Ended,
    /// git did not write this section.
    Broken,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum State {
    Header,
    /// The hunk's counts ask for this many more old and new lines.
    Hunk(isize, isize),
    /// The counts are met. The flag tells whether the last line is a changed one.
    Counted(bool),
    /// Empty lines have followed.
    Apart,
    /// `-- ` has followed, which is a signature if git's version comes next.
    Dashes,
}

#[derive(Debug)]
pub(super) struct Literal<'a> {
    /// The number of its first line, and all its lines as they came.
    pub(super) first: usize,
    pub(super) lines: Vec<Cow<'a, str>>,
    /// Whether the diff's own lines end in CRLF.
    is_crlf: bool,
    header: GitHeader,
    state: State,
    /// Whether its operation has been started.
    pub(super) is_open: bool,
}

#[derive(Debug, Default)]
struct GitHeader {
    /// What follows `diff --git `.
    pair: String,
    /// The names after `---` and `+++`.
    labels: Vec<String>,
    rename: (Option<String>, Option<String>),
    is_new: bool,
    is_deleted: bool,
    is_executable: bool,
    /// Whether the old and the new blob are the empty one, if it has an `index` line.
    empty_blobs: Option<[bool; 2]>,
}

impl<'a> Literal<'a> {
    pub(super) fn at(first: usize, raw: Cow<'a, str>) -> Option<Self> {
        let pair = raw.strip_prefix("diff --git ").filter(|it| it.len() <= LONGEST_NAMES)?;
        let is_crlf = pair.ends_with('\r');
        let pair = pair.strip_suffix('\r').unwrap_or(pair).to_owned();
        let header = GitHeader { pair, ..GitHeader::default() };
        Some(Self {
            first,
            lines: vec![raw],
            is_crlf,
            header,
            state: State::Header,
            is_open: false,
        })
    }

    /// Takes one line without its line feed.
    pub(super) fn feed<'l>(
        &mut self,
        body: &mut Body<'a>,
        raw: &'l str,
        keep: &impl Fn(&'l str) -> Cow<'a, str>,
        is_mail: bool,
    ) -> Result<Step, ParseError> {
        let line = raw.strip_suffix('\r').filter(|_| self.is_crlf).unwrap_or(raw);
        let step = match self.state {
            State::Dashes if line.starts_with(|c: char| c.is_ascii_digit()) => Step::Ended,
            State::Header if self.header.take(line) => Step::Taken,
            State::Header | State::Counted(_) if line.starts_with("@@ ") => {
                self.start_hunk(body, line, keep)?
            }
            State::Hunk(..) | State::Counted(_) if line.starts_with("\\ ") => {
                if mark_missing_newline(body) {
                    Step::Taken
                } else {
                    Step::Broken
                }
            }
            State::Hunk(old, new) => self.hunk_line(body, (old, new), line, keep),
            _ if !self.is_complete() => Step::Broken,
            _ => self.after_the_end(line, is_mail),
        };
        self.lines.extend((step == Step::Taken).then(|| keep(raw)));
        Ok(step)
    }

    /// Whether the text could end here.
    pub(super) fn is_complete(&self) -> bool {
        match self.state {
            State::Header => self.header.needs_no_hunks() && self.header.operation().is_some(),
            State::Hunk(..) | State::Dashes => false,
            State::Counted(_) | State::Apart => true,
        }
    }

    /// Closes a complete section's operation.
    pub(super) fn close(&mut self, body: &mut Body<'a>) -> Result<(), ParseError> {
        self.open(body)?;
        let converts = |hunk: &Hunk<'_>| {
            let mut endings = Vec::from_iter(hunk.ends_in_cr.iter().flatten().copied().map(Some));
            for (lacks_newline, other) in [
                (hunk.old_lacks_newline, LineKind::Added),
                (hunk.new_lacks_newline, LineKind::Removed),
            ] {
                let last = hunk.lines.iter().rposition(|line| line.kind != other);
                last.filter(|_| lacks_newline).into_iter().for_each(|last| endings[last] = None);
            }
            converts_endings(hunk, &endings)
        };
        if matches!(body.open_op(), Some(FileOp::Update { hunks, .. }) if hunks.iter().any(converts))
        {
            let (what, line) = (Unsupported::LineEndings, self.lines[0].trim_end().into());
            return Err(ParseErrorKind::Unsupported { what, line }.at(self.first));
        }
        body.close_literal();
        Ok(())
    }

    fn open(&mut self, body: &mut Body<'a>) -> Result<bool, ParseError> {
        if !self.is_open
            && let Some(op) = self.header.operation()
        {
            body.start_diff(self.first, &self.lines[0], op)?;
            body.describe(self.header.is_executable, self.header.is_deleted);
            self.is_open = true;
        }
        Ok(self.is_open)
    }

    fn start_hunk<'l>(
        &mut self,
        body: &mut Body<'a>,
        line: &'l str,
        keep: &impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Result<Step, ParseError> {
        let GitHeader { is_new, is_deleted, .. } = self.header;
        let words = || line.split(' ').take(4);
        let is_closed =
            words().nth(3) == Some("@@") && !words().any(|it| it.contains(char::is_whitespace));
        let suits = |&(old, new): &(isize, isize)| match (is_new, is_deleted) {
            (true, _) => old == 0 && new > 0 && !self.is_open,
            (_, true) => new == 0 && old > 0 && !self.is_open,
            _ => old > 0 || new > 0,
        };
        let wanted = counts(line).filter(suits);
        let Some((old, new)) = wanted.filter(|_| is_closed && self.header.labels.len() == 2) else {
            return Ok(Step::Broken);
        };
        if !self.open(body)? {
            return Ok(Step::Broken);
        }
        if let Some(FileOp::Update { hunks, .. }) = body.patch.ops.last_mut() {
            let headers = vec![keep(line["@@ ".len()..].trim_end())];
            hunks.push(Hunk { headers, ends_in_cr: Some(Vec::new()), ..Hunk::default() });
        }
        self.state = State::Hunk(old, new);
        Ok(Step::Taken)
    }

    fn hunk_line<'l>(
        &mut self,
        body: &mut Body<'a>,
        (old, new): (isize, isize),
        line: &'l str,
        keep: &impl Fn(&'l str) -> Cow<'a, str>,
    ) -> Step {
        let (kind, old, new) = match line.as_bytes().first() {
            None | Some(b' ') => (LineKind::Context, old - 1, new - 1),
            Some(b'-') => (LineKind::Removed, old - 1, new),
            Some(b'+') => (LineKind::Added, old, new - 1),
            Some(_) => return Step::Broken,
        };
        let text = line.get(1..).unwrap_or_default();
        let bare = text.strip_suffix('\r').unwrap_or(text);
        match body.patch.ops.last_mut() {
            _ if old < 0 || new < 0 => return Step::Broken,
            Some(FileOp::Add { content, .. }) => content.extend([text, "\n"]),
            Some(FileOp::Delete { quoted: Some(hunk), .. }) => {
                hunk.lines.push(Line { kind, text: keep(bare) });
            }
            Some(FileOp::Update { hunks, .. }) => {
                let Some(hunk) = hunks.last_mut() else { return Step::Broken };
                // Nothing follows a side's line that has no newline.
                if hunk.old_lacks_newline && kind != LineKind::Added || hunk.new_lacks_newline {
                    return Step::Broken;
                }
                hunk.lines.push(Line { kind, text: keep(bare) });
                hunk.ends_in_cr.get_or_insert_default().push(bare != text);
            }
            _ => return Step::Broken,
        }
        self.state = match (old, new) {
            (0, 0) => State::Counted(kind != LineKind::Context),
            _ => State::Hunk(old, new),
        };
        Step::Taken
    }

    /// Counts that stop above another line of the diff are not true.
    fn after_the_end(&mut self, line: &str, is_mail: bool) -> Step {
        let goes_on = line.starts_with([' ', '+', '-', '@', '\\'])
            || line.trim_end() == END_OF_FILE
            || !self.is_open && (resembles_marker(line) || is_header_line(line));
        match self.state {
            _ if line.trim_end() == "--" && is_mail => return Step::Ended,
            _ if line == "-- " => self.state = State::Dashes,
            _ if line.is_empty() => self.state = State::Apart,
            _ if goes_on => return Step::Broken,
            // Code right below a changed line has more likely lost its prefix.
            State::Counted(true) if is_code(line) && !starts_something(line) => {
                return Step::Broken;
            }
            _ => return Step::Ended,
        }
        Step::Taken
    }
}

fn is_header_line(line: &str) -> bool {
    HeaderLine::of(line).is_some() && !line.starts_with("diff ")
}

/// Whether the line starts the next file, or closes what the diff is in.
fn starts_something(line: &str) -> bool {
    HeaderLine::of(line).is_some()
        || line.starts_with("***")
        || crate::marker::fence(line).is_some()
}

/// Returns whether there is a line for git's remark to be about.
fn mark_missing_newline(body: &mut Body<'_>) -> bool {
    match body.patch.ops.last_mut() {
        Some(FileOp::Add { content, .. }) => content.pop() == Some('\n'),
        Some(FileOp::Update { hunks, .. }) => hunks.last_mut().is_some_and(|hunk| {
            let last = hunk.lines.last().map(|line| line.kind);
            hunk.old_lacks_newline |= last != Some(LineKind::Added);
            hunk.new_lacks_newline |= last != Some(LineKind::Removed);
            hunk.end_of_file = true;
            last.is_some()
        }),
        _ => true,
    }
}

impl GitHeader {
    /// Returns whether the line is one of git's, and one that a patch can follow.
    fn take(&mut self, line: &str) -> bool {
        if let Some(label) =
            ["--- ", "+++ "].get(self.labels.len()).and_then(|it| line.strip_prefix(it))
        {
            // git ends a name that holds a space with a tab.
            self.labels.push(whole(label.strip_suffix('\t').unwrap_or(label)));
            return true;
        }
        let is_plain = |mode: &str| matches!(mode, "100644" | "100755");
        match HeaderLine::of(line).filter(|_| self.labels.is_empty()) {
            Some(HeaderLine::Index(blobs, mode)) if mode.is_none_or(is_plain) => {
                self.empty_blobs = Some(blobs.map(is_empty_blob));
            }
            Some(HeaderLine::NewFile(mode)) if is_plain(mode) => {
                (self.is_new, self.is_executable) = (true, mode == "100755");
            }
            Some(HeaderLine::DeletedFile(mode)) if is_plain(mode) => self.is_deleted = true,
            Some(HeaderLine::RenameFrom(path)) => self.rename.0 = Some(whole(path)),
            Some(HeaderLine::RenameTo(path)) => self.rename.1 = Some(whole(path)),
            Some(HeaderLine::Similarity) => {}
            _ => return false,
        }
        true
    }

    fn needs_no_hunks(&self) -> bool {
        match self.empty_blobs {
            Some([old, new]) => self.is_new && new || self.is_deleted && old,
            None => self.rename.0.is_some() && self.labels.is_empty(),
        }
    }

    /// The operation, if all the header's names agree.
    fn operation(&self) -> Option<FileOp<'static>> {
        let spaces = self.pair.match_indices(' ').map(|(at, _)| at);
        let mut pairs = spaces.map(|at| [whole(&self.pair[..at]), whole(&self.pair[at + 1..])]);
        let (old, new) =
            pairs.find_map(|pair| self.paths(&pair).filter(|_| self.has_labels(&pair)))?;
        let is_renamed = self.rename.0.is_some();
        Some(match (self.is_new, self.is_deleted, is_renamed) {
            _ if [&old, &new].iter().any(|it| it.is_empty() || it.contains('\u{fffd}')) => {
                return None;
            }
            (true, false, false) => FileOp::add(created(&new)),
            (false, true, false) => FileOp::delete(old),
            (false, false, _) => {
                let move_to = is_renamed.then(|| created(&new).into());
                FileOp::update(old, move_to)
            }
            _ => return None,
        })
    }

    fn has_labels(&self, [old, new]: &[String; 2]) -> bool {
        let label = |name, is_absent| if is_absent { "/dev/null" } else { name };
        self.labels.is_empty()
            || self.labels == [label(old, self.is_new), label(new, self.is_deleted)]
    }

    /// The file's path before and after, without the prefixes that the two names have.
    fn paths(&self, [old, new]: &[String; 2]) -> Option<(String, String)> {
        let are_its_paths = |&(old, new): &(&str, &str)| match &self.rename {
            (None, None) => old == new,
            (from, to) => (from.as_deref(), to.as_deref()) == (Some(old), Some(new)),
        };
        let is_usual = |name: &str| name.starts_with("a/") || name.starts_with("b/");
        // Without an `index` line, a model may have written odd prefixes and meant something else.
        let has_index = self.empty_blobs.is_some();
        let looks_prefixed =
            old == new && is_usual(old) || old.starts_with("a/") && new.starts_with("b/");
        // Only git's quoting gives a name a control character.
        let is_gits = has_index || [old, new].iter().any(|it| it.contains(char::is_control));
        let as_written = Some((&**old, &**new)).filter(|_| is_gits || !looks_prefixed);
        let stripped = old.split_once('/').zip(new.split_once('/')).map(|(a, b)| (a.1, b.1));
        let stripped = stripped
            .filter(|_| has_index || self.rename.0.is_some() || is_usual(old) && is_usual(new));
        let (old, new) = as_written.into_iter().chain(stripped).find(are_its_paths)?;
        Some((old.into(), new.into()))
    }
}

/// A name as it is, or without git's quotes.
fn whole(name: &str) -> String {
    unquote(name).filter(|(_, rest)| rest.is_empty()).map_or_else(|| name.into(), |(path, _)| path)
}
