//! What a file's name says of its language: where a line's code ends, and what its tokens are.

use bstr::ByteSlice;

use super::shape::{code, without_spaces};
use crate::text::{Row, Text};

/// A block comment is looked for this many lines above a line that starts with a star.
const LONGEST_BLOCK_COMMENT: usize = 200;

/// The family of languages that a file belongs to. The default is for a file of unknown kind, in
/// which only what no language takes for code is a comment.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub struct Language(pub(super) Family);

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(super) enum Family {
    #[default]
    Unknown,
    Prose,
    Python,
    /// Comments start with `#`, and `a = b` is not `a=b`.
    Shell,
    /// Comments start with `#`.
    Ruby,
    C,
    Css,
    Sql,
    Markup,
    Json,
}

const ENDINGS: [(Family, &str); 9] = [
    (
        Family::Shell,
        "cmakelists.txt requirements.txt constraints.txt robots.txt dockerfile makefile bash cmake fish mk ps1 sh yaml yml zsh",
    ),
    (Family::Prose, "adoc changelog license markdown md mdx readme rst txt"),
    (Family::Python, "bzl py pyi pyx"),
    (Family::Ruby, "ex exs gemfile jl nix pl pm r rake rb toml"),
    (
        Family::C,
        "c cc cjs cpp cs cts cxx dart go gradle groovy h hpp java js jsonc jsx kt kts less m mjs mm mts php proto rs scala scss sol svelte swift ts tsx vue zig",
    ),
    (Family::Css, "css"),
    (Family::Sql, "elm hs lua sql"),
    (Family::Markup, "csproj htm html svg xml"),
    (Family::Json, "ipynb json jsonl"),
];

impl Language {
    /// The language of a file with this name.
    pub fn of_file(name: &str) -> Self {
        let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
        let extension = name.rsplit('.').next().unwrap_or(name);
        let is_named = |known: &str| {
            // Without a dot, a short name such as `c` is no extension.
            known.eq_ignore_ascii_case(name) && name.len() > 5
                || known.eq_ignore_ascii_case(extension) && extension.len() < name.len()
        };
        let found = ENDINGS.iter().find(|(_, endings)| endings.split(' ').any(is_named));
        Self(found.map_or(Family::Unknown, |(family, _)| *family))
    }

    /// Whether the file holds sentences, and not code.
    pub fn is_prose(self) -> bool {
        self.0 == Family::Prose
    }

    /// Where the comment starts that runs to the line's end, or else the line's length.
    pub(super) fn comment_start(self, line: &[u8]) -> usize {
        let mut at = 0;
        while at < line.len() && !self.starts_comment(&line[..at], &line[at..]) {
            at += string_length(&line[at..]).unwrap_or(1);
        }
        at
    }

    fn starts_comment(self, before: &[u8], rest: &[u8]) -> bool {
        use Family::*;
        let is_apart = before.last().is_none_or(u8::is_ascii_whitespace);
        let ends_line =
            |closer| rest.find(closer).is_none() || rest.trim_ascii_end().ends_with(closer);
        match (rest, self.0) {
            ([b'#', ..], Python) => true,
            ([b'#', ..], Shell | Ruby) => is_apart,
            // `#include` and `#fff` are code.
            ([b'#'] | [b'#', b' ' | b'#', ..], Unknown) => is_apart,
            ([b'/', b'/', ..], C) => !before.ends_with(b":"),
            // `(low + high) // 2` is code.
            ([b'/', b'/', ..], Unknown) => {
                before.trim_ascii_end().last().is_none_or(|last| b";,{}".contains(last))
            }
            ([b'/', b'*', ..], C | Css | Sql) => ends_line(&b"*/"[..]),
            ([b'/', b'*', b' ' | b'*', ..], Unknown) => is_apart && ends_line(b"*/"),
            ([b'-', b'-', ..], Sql) => is_apart,
            ([b'<', b'!', b'-', b'-', ..], Markup | Unknown) => ends_line(b"-->"),
            _ => false,
        }
    }

    /// Whether the lines differ in no more than the spacing between their tokens.
    pub(crate) fn is_respaced(self, a: &[u8], b: &[u8]) -> bool {
        without_spaces(a).eq(without_spaces(b)) && self.has_same_code(a, b)
    }

    /// Whether `written` is the row without its trailing comment.
    pub(crate) fn lacks_comment(self, written: &[u8], row: &[u8]) -> bool {
        let mut rest = without_spaces(row);
        without_spaces(code(written)).eq(without_spaces(code(row)))
            && without_spaces(written).all(|byte| rest.next() == Some(byte))
            && self.has_same_code(written, row)
    }

    /// Whether nothing that differs between the line and the row can change what the code does.
    pub(crate) fn differs_harmlessly(self, text: &Text<'_>, written: &[u8], row: Row<'_>) -> bool {
        let has_star = |line: &[u8]| line.trim_ascii_start().starts_with(b"*");
        let is_in_block_comment = || {
            let mut above = text.rows_above(row.start).take(LONGEST_BLOCK_COMMENT);
            let opener = above.find(|row| !has_star(row.content) || row.content.contains_str("*/"));
            opener.is_some_and(|row| {
                row.content.trim_ascii_start().starts_with(b"/*") && !row.content.contains_str("*/")
            })
        };
        self.has_same_code(written, row.content)
            || has_star(written) && has_star(row.content) && is_in_block_comment()
    }

    fn has_same_code(self, a: &[u8], b: &[u8]) -> bool {
        self.is_prose() || self.tokens(a).eq(self.tokens(b))
    }

    /// The words, strings, operators and brackets of the line's code. Where a space between them
    /// matters, it is a token too.
    fn tokens(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0x80..);
        let is_operator = |byte: &u8| b"+-*/%<>=!&|^~?:.".contains(byte);
        let keeps_spaces = matches!(self.0, Family::Shell | Family::Css);
        let mut rest = line[..self.comment_start(line)].trim_ascii();
        let pieces = std::iter::from_fn(move || {
            let first = rest.first()?;
            let classes = [is_word, is_operator, u8::is_ascii_whitespace];
            let run = |class: fn(&u8) -> bool| rest.iter().take_while(|byte| class(byte)).count();
            let length = classes.into_iter().find(|class| class(first)).map(run);
            rest.split_off(..length.or_else(|| string_length(rest)).unwrap_or(1))
        });
        pieces.filter_map(move |piece| match piece[0].is_ascii_whitespace() {
            true => keeps_spaces.then_some(&b" "[..]),
            false => Some(piece),
        })
    }

    /// Whether the line ends a statement, so that the next cannot be deeper.
    pub(crate) fn ends_statement(self, line: &[u8]) -> bool {
        match line[..self.comment_start(line)].trim_ascii_end().last() {
            _ if self.is_prose() || has_open_bracket(line) => false,
            Some(b';' | b'}') => true,
            Some(last) if self.0 == Family::Python => {
                last.is_ascii_alphanumeric() || b")]\"'".contains(last)
            }
            _ => false,
        }
    }
}

pub(crate) fn has_open_bracket(line: &[u8]) -> bool {
    let count = |brackets: &[u8]| line.iter().filter(|byte| brackets.contains(byte)).count();
    count(b"([{") > count(b")]}")
}

/// The length of the string that the text starts with. One that is not closed takes all the rest,
/// but a lone apostrophe starts none.
pub(super) fn string_length(text: &[u8]) -> Option<usize> {
    let quote = *text.first().filter(|first| b"\"'`".contains(first))?;
    let mut at = 1;
    while let Some(&byte) = text.get(at) {
        if byte == quote {
            return Some(at + 1);
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    (quote != b'\'').then_some(text.len())
}
