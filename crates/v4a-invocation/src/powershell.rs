//! Reads the argument of `cd` as PowerShell does.

use std::str::Chars;

/// PowerShell takes typographic quotes for quotes.
pub(crate) const SINGLE_QUOTES: &[char] = &['\'', '‘', '’', '‚', '‛'];
pub(crate) const DOUBLE_QUOTES: &[char] = &['"', '“', '”', '„'];
/// In a bare word these start a variable, a list, a block or something else that is not text.
const SYNTAX: &[char] = &['$', ',', ';', '|', '(', ')', '{', '}', '<', '>'];
/// These start a comment, a splatted variable or a parameter.
const SYNTAX_AT_START: &[char] = &['#', '@', '-', '–', '—', '―'];
/// `cd` expands these whatever the quoting. The backtick is their escape.
const WILDCARDS: &[char] = &['*', '?', '[', ']', '`'];

/// The directory that the argument at the start of `text` names, and the text after it. `None`
/// unless it means just what it says.
pub(crate) fn literal_path(text: &str) -> Option<(String, &str)> {
    let (mut chars, mut path) = (text.chars(), String::new());
    // An argument that starts with a quote ends with it: `'a'b` is two, and `a'b'` is one.
    if let Some(quotes) = quotes_like(peek(&chars)?) {
        chars.next();
        read_quoted(&mut chars, quotes, &mut path)?;
    } else if !text.starts_with(SYNTAX_AT_START) {
        read_bare(&mut chars, &mut path)?;
    }
    // `Env:` and `HKLM:\x` are not in the file system, and `D:x` starts from the shell's memory.
    let after_drive = match path.as_bytes() {
        [letter, b':', b'\\' | b'/', ..] if letter.is_ascii_alphabetic() => &path[2..],
        _ => &path,
    };
    let is_literal = !after_drive.contains(':')
        && !path.starts_with('~')
        && !path.contains(|c: char| c.is_control() || WILDCARDS.contains(&c));
    is_literal.then_some((path, chars.as_str()))
}

fn peek(chars: &Chars<'_>) -> Option<char> {
    chars.clone().next()
}

fn quotes_like(c: char) -> Option<&'static [char]> {
    [SINGLE_QUOTES, DOUBLE_QUOTES].into_iter().find(|quotes| quotes.contains(&c))
}

fn read_bare(chars: &mut Chars<'_>, path: &mut String) -> Option<()> {
    while let Some(c) = peek(chars).filter(|c| !c.is_whitespace() && *c != '&') {
        chars.next();
        match (c, quotes_like(c)) {
            // A dot before a quote is an operator.
            (_, Some(_)) if path == "." => return None,
            (_, Some(quotes)) => read_quoted(chars, quotes, path)?,
            ('`', _) => path.push(escaped(chars, path.is_empty())?),
            _ if SYNTAX.contains(&c) => return None,
            _ => path.push(c),
        }
    }
    Some(())
}

/// Reads past the closing quote. A quote that is doubled means itself.
fn read_quoted(chars: &mut Chars<'_>, quotes: &[char], path: &mut String) -> Option<()> {
    let expands = quotes == DOUBLE_QUOTES;
    loop {
        match chars.next()? {
            c if !quotes.contains(&c) => match c {
                '$' if expands => return None,
                '`' if expands => path.push(escaped(chars, false)?),
                _ => path.push(c),
            },
            _ if peek(chars).is_some_and(|next| quotes.contains(&next)) => {
                path.extend(chars.next())
            }
            _ => return Some(()),
        }
    }
}

/// The character after a backtick, if it means itself: `` `t `` is a tab, and between
/// arguments an escaped space is only a space.
fn escaped(chars: &mut Chars<'_>, is_first: bool) -> Option<char> {
    chars.next().filter(|c| !(c.is_ascii_alphanumeric() || is_first && c.is_whitespace()))
}
