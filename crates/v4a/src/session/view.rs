//! Shows a file or a directory to a model, within bounds, and takes note of what it has seen.

use std::fmt::Write;
use std::ops::{RangeFrom, RangeInclusive};
use std::path::Path;

use v4a_applier::Sight;
use v4a_parser::{FileOp, Patch};

use super::apply::Run;
use super::files::{Access, Files};
use super::reads::lines_of;
use crate::words::Subject;
use crate::{Encoding, Error, ErrorKind};

const MOST_LINES: usize = 2000;
const MOST_CHARACTERS: usize = 100_000;
const LONGEST_LINE: usize = 2000;
/// git looks this far for a NUL byte.
const BINARY_SAMPLE: usize = 8000;
const UNDECODED: &str = "[This file is not UTF-8, and its encoding has not been named. Each \u{fffd} \
    is a byte that could not be decoded. Only its ASCII text can be edited]\n";

/// A first and a last line, counted from 1. In JSON it is `[3, 10]`, or `[3, -1]` up to the end.
#[derive(Clone, Copy, Debug, Eq, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "(i64, i64)"))]
#[serde(try_from = "(i64, i64)")]
pub struct LineRange {
    first: usize,
    last: usize,
}

impl LineRange {
    pub(crate) const EXPECTED: &str =
        "give a first and a last line, counted from 1; a last line of -1 is the end";
    const ALL: Self = Self { first: 1, last: usize::MAX };

    fn contains(self, line: usize) -> bool {
        (self.first..=self.last).contains(&line)
    }
}

impl TryFrom<(i64, i64)> for LineRange {
    type Error = &'static str;

    fn try_from((first, last): (i64, i64)) -> Result<Self, Self::Error> {
        if first < 1 || last < first && last != -1 {
            return Err(Self::EXPECTED);
        }
        let line = |number: i64| usize::try_from(number).unwrap_or(usize::MAX);
        Ok(Self { first: line(first), last: line(last) })
    }
}

impl From<RangeInclusive<usize>> for LineRange {
    fn from(lines: RangeInclusive<usize>) -> Self {
        Self { first: (*lines.start()).max(1), last: *lines.end() }
    }
}

impl From<RangeFrom<usize>> for LineRange {
    fn from(lines: RangeFrom<usize>) -> Self {
        (lines.start..=usize::MAX).into()
    }
}

/// How much of a file to show.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct ViewOptions {
    /// Only these lines.
    pub lines: Option<LineRange>,
    /// At most this many characters of them.
    pub max_characters: Option<usize>,
}

impl<'a> Run<'a> {
    pub(super) async fn view(
        &self,
        path: &str,
        directory: &Path,
        options: ViewOptions,
    ) -> Result<String, Error> {
        let refuse = |why: String| {
            self.state.error(ErrorKind::BadCall(format!("{path} {why}"))).of(Subject::Read)
        };
        let (files, sight) = self.look(path, directory).await?;
        let (file, content) = match sight {
            Sight::File(file, content) => (file, content),
            Sight::Directory(paths) if options.lines.is_none() => return Ok(listing(path, &paths)),
            Sight::Directory(_) => {
                return Err(refuse("is no file, so leave out 'view_range'".into()));
            }
        };
        let encoding = files.options().apply.encoding_of(&file, &files.root().path);
        let bytes = content.bytes();
        let text = Encoding::decode_file(&bytes, encoding);
        if text.bytes().take(BINARY_SAMPLE).any(|byte| byte == 0) {
            return Err(refuse("is binary, or UTF-16 without a BOM".into()));
        }
        let (mut numbered, shown) = numbered(&lines_of(&text), options).map_err(refuse)?;
        if Encoding::is_unknown(&bytes, encoding) {
            numbered.insert_str(0, UNDECODED);
        }
        self.state.reads().mark(file, &content, Some(shown));
        Ok(numbered)
    }

    pub(super) async fn mark_read(
        &self,
        path: &str,
        directory: &Path,
        lines: Option<LineRange>,
    ) -> Result<(), Error> {
        let (files, Sight::File(file, content)) = self.look(path, directory).await? else {
            return Ok(());
        };
        let shown = lines.map(|lines| {
            let encoding = files.options().apply.encoding_of(&file, &files.root().path);
            let count = lines_of(&Encoding::decode_file(&content.bytes(), encoding)).len();
            (1..=count).map(|line| lines.contains(line)).collect()
        });
        self.state.reads().mark(file, &content, shown);
        Ok(())
    }

    async fn look(&self, path: &str, directory: &Path) -> Result<(&'a dyn Files, Sight), Error> {
        let (files, at) = self.locate_path(path, directory)?;
        let sight = files.look(path, &at).await.map_err(|error| error.of(Subject::Read))?;
        Ok((files, sight))
    }

    /// The root that an edit of this path would go to.
    pub(super) fn locate_path(
        &self,
        path: &str,
        directory: &Path,
    ) -> Result<(&'a dyn Files, Access<'_>), Error> {
        let naming_it = Patch::new(vec![FileOp::delete(path)]);
        let (files, directory) = self.state.root_for(&naming_it, directory)?;
        Ok((files, self.access(directory)))
    }
}

fn listing(path: &str, paths: &[String]) -> String {
    let mut text = format!("In {path}, two levels deep and without hidden files:\n");
    for path in paths.iter().take(Sight::MOST_LISTED) {
        let _ = writeln!(text, "{}", crate::printable(path));
    }
    if paths.len() > Sight::MOST_LISTED {
        text += "[Output truncated: view a directory inside for the rest]\n";
    }
    text
}

/// The lines as `cat -n` shows them, and for each line of the file whether all of it is there.
fn numbered(lines: &[&str], options: ViewOptions) -> Result<(String, Vec<bool>), String> {
    let LineRange { first, last } = options.lines.unwrap_or(LineRange::ALL);
    let count = lines.len();
    if first > count.max(1) {
        return Err(format!("has {count} lines, so line {first} is past its end"));
    } else if count == 0 {
        return Ok(("The file is empty.\n".into(), Vec::new()));
    }
    let mut text = String::new();
    let mut shown = vec![false; count];
    let mut room = options.max_characters.map_or(MOST_CHARACTERS, |most| most.min(MOST_CHARACTERS));
    for number in first..=last.min(count) {
        let line = lines[number - 1];
        let prefix = format!("{number:6}\t");
        let mut length = line.floor_char_boundary(LONGEST_LINE);
        let characters = prefix.len() + line[..length].chars().count() + 1;
        if number > first && (characters > room || number - first == MOST_LINES) {
            let _ = writeln!(
                text,
                "[Output truncated: the file has {count} lines. View it from line {number} for more]"
            );
            break;
        }
        // The first line is cut rather than left out, so that a view always gets somewhere.
        if let Some((end, _)) = line.char_indices().nth(room.saturating_sub(prefix.len() + 1)) {
            length = length.min(end);
        }
        room = room.saturating_sub(characters);
        shown[number - 1] = length == line.len();
        text.extend([&prefix, &line[..length]]);
        if length < line.len() {
            let _ = write!(text, "…{} bytes truncated…", line.len() - length);
        }
        text.push('\n');
    }
    Ok((text, shown))
}
