//! Ways in which a patch's text is garbled on its way from the model, and how to undo them.

use std::fmt;

/// What Windows-1252 has for the bytes from 0x80 to 0x9f.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
const ENTITIES: [(&str, char); 6] =
    [("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("nbsp", '\u{a0}')];

/// A slip that shows in a hunk's old lines, and would then be in its added lines too.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Garbling {
    /// Escaped once too often: `\"` for a quote, `\t` for a tab.
    Backslashes,
    /// Escaped for HTML: `&amp;` for `&`.
    Entities,
    /// UTF-8 that was read as Windows-1252: `Ã©` for `é`.
    Mojibake,
    /// Copied from a listing together with its numbers: `12|`.
    LineNumbers,
    /// `?` for each character that is not ASCII, as a pipe of Windows PowerShell writes it.
    QuestionMarks,
    /// Each quote written twice, as in a string of CSV or C#.
    DoubledQuotes,
}

/// A part of a line: text that means itself, or a garbled spelling and what it means.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'l> {
    Plain(char),
    Garbled(&'l str, Option<char>),
}

impl Garbling {
    pub(crate) const ALL: [Self; 6] = [
        Self::Backslashes,
        Self::Entities,
        Self::Mojibake,
        Self::LineNumbers,
        Self::QuestionMarks,
        Self::DoubledQuotes,
    ];

    /// Whether the line looks garbled in this way throughout. `"a \"b\""` does not: its outer quotes
    /// are bare.
    pub fn shows_in(self, line: &str) -> bool {
        let meanings = || self.pieces(line).filter_map(Piece::meaning);
        match self {
            Self::Backslashes => {
                line.trim_start().starts_with("\\t")
                    || meanings().any(|c| c == '"') && !self.has_plain(line, &['"'])
            }
            Self::Entities => meanings().next().is_some() && !self.has_plain(line, &['<', '&']),
            Self::Mojibake | Self::LineNumbers => self.count(line) > 0,
            Self::DoubledQuotes => self.count(line) > 1 && !self.has_plain(line, &['"']),
            Self::QuestionMarks => false,
        }
    }

    /// Whether this is why the hunk's line differs from the file's.
    pub(crate) fn explains(self, written: &str, actual: &str) -> bool {
        self.count(written) > self.count(actual)
            && (self != Self::QuestionMarks || written.is_ascii() && !actual.is_ascii())
    }

    /// How many of this garbling's spellings the line has.
    pub(crate) fn count(self, line: &str) -> usize {
        self.pieces(line).filter(|piece| matches!(piece, Piece::Garbled(..))).count()
    }

    pub(crate) fn has_plain(self, line: &str, characters: &[char]) -> bool {
        self.pieces(line).any(|piece| matches!(piece, Piece::Plain(c) if characters.contains(&c)))
    }

    /// The line as it was meant. Spellings without a certain meaning stay.
    pub fn undo(self, line: &str) -> String {
        let mut meant = String::with_capacity(line.len());
        for piece in self.pieces(line) {
            match piece {
                Piece::Plain(c) | Piece::Garbled(_, Some(c)) => meant.push(c),
                Piece::Garbled(..) if self == Self::LineNumbers => {}
                Piece::Garbled(spelling, None) => meant.push_str(spelling),
            }
        }
        meant
    }

    pub(crate) fn pieces(self, line: &str) -> impl Iterator<Item = Piece<'_>> {
        let mut rest = line;
        std::iter::from_fn(move || {
            let first = rest.chars().next()?;
            let garbled = match self {
                Self::Backslashes => escape(rest),
                Self::Entities => entity(rest),
                Self::Mojibake => misread(rest),
                Self::DoubledQuotes => rest.starts_with("\"\"").then_some((2, Some('"'))),
                Self::QuestionMarks => (first == '?').then_some((1, None)),
                Self::LineNumbers => {
                    (rest.len() == line.len()).then(|| line_number(rest)).flatten()
                }
            };
            let (piece, length) = match garbled {
                Some((length, meant)) => (Piece::Garbled(&rest[..length], meant), length),
                None => (Piece::Plain(first), first.len_utf8()),
            };
            rest = &rest[length..];
            Some(piece)
        })
    }
}

impl Piece<'_> {
    pub(crate) fn meaning(self) -> Option<char> {
        match self {
            Self::Garbled(_, meant) => meant,
            Self::Plain(_) => None,
        }
    }
}

impl fmt::Display for Garbling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Backslashes => "escaped with backslashes, as in \\\" or \\t",
            Self::Entities => "escaped as HTML entities, as in &amp;",
            Self::Mojibake => "in a garbled encoding (mojibake), as in Ã© for é",
            Self::LineNumbers => "copied with line numbers",
            Self::DoubledQuotes => "written with each quote doubled",
            Self::QuestionMarks => {
                "stripped of all but ASCII, with '?' in its place, as by a pipe of PowerShell"
            }
        })
    }
}

/// The length of a garbled spelling at the start of some text, and what it means.
type Found = Option<(usize, Option<char>)>;

fn escape(text: &str) -> Found {
    let escaped = text.strip_prefix('\\')?.chars().next()?;
    let code = || code_point(text.get(2..6)?, 16);
    Some(match escaped {
        '"' | '\'' | '`' | '$' | '/' | '\\' => (2, Some(escaped)),
        't' => (2, Some('\t')),
        'u' if let Some(meant) = code() => (6, Some(meant)),
        _ => (1 + escaped.len_utf8(), None),
    })
}

fn entity(text: &str) -> Found {
    let rest = text.strip_prefix('&')?;
    let name = &rest[..rest.bytes().take(10).position(|byte| byte == b';')?];
    let meant = match name.strip_prefix('#') {
        Some(number) if let Some(hex) = number.strip_prefix(['x', 'X']) => code_point(hex, 16),
        Some(number) => code_point(number, 10),
        None => ENTITIES.iter().find(|(known, _)| *known == name).map(|(_, meant)| *meant),
    };
    Some((name.len() + 2, Some(meant?)))
}

/// A line cannot hold a line break, however it is spelt.
fn code_point(digits: &str, radix: u32) -> Option<char> {
    char::from_u32(u32::from_str_radix(digits, radix).ok()?).filter(|c| !matches!(c, '\n' | '\r'))
}

fn misread(text: &str) -> Found {
    let byte = |c: char| {
        u8::try_from(c)
            .ok()
            .or_else(|| Some(0x80 + WINDOWS_1252.chars().position(|it| it == c)? as u8))
    };
    let first = text.chars().next().filter(|first| !first.is_ascii())?;
    let mut bytes = Vec::new();
    let whole = text
        .char_indices()
        .take(4)
        .map_while(|(at, c)| Some((at + c.len_utf8(), byte(c)?)))
        .find_map(|(end, byte)| {
            bytes.push(byte);
            Some((end, std::str::from_utf8(&bytes).ok()?.chars().next()))
        });
    // Some bytes have no character, and are lost for good.
    let is_lost = first == '\u{fffd}' || text.starts_with("â€");
    whole.or(is_lost.then_some((first.len_utf8(), None)))
}

/// `12|`, `12: `, `L12: `, `  12→` and the like.
fn line_number(line: &str) -> Found {
    let number = line.trim_start_matches(' ');
    let number = number.strip_prefix('L').unwrap_or(number);
    let after = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = after.trim_start_matches(' ').strip_prefix(['|', ':', '\t', '→', '│'])?;
    (after.len() < number.len()).then_some((line.len() - text.len(), None))
}
