//! Names a difference between two lines that is easy to miss when they are shown side by side.

use v4a_matcher::Difference;

pub(super) fn cause_of(difference: &Difference) -> Option<String> {
    let (written, found) = (&*difference.expected, difference.found.as_ref()?);
    list_mark(written, &found.text)
        .or_else(|| hard_to_see(difference, "the hunk"))
        .or_else(|| part(written.trim(), found.text.trim(), found.number))
}

fn part(written: &str, actual: &str, line: usize) -> Option<String> {
    let is_part = written.len() < actual.len() && written.contains(' ') && actual.contains(written);
    is_part.then(|| format!("it quotes only a part of line {line}. Quote the whole line"))
}

/// In `- apples`, the dash of a list is taken for the prefix of a removed line.
fn list_mark(written: &str, actual: &str) -> Option<String> {
    let item = actual.trim_start().strip_prefix('-')?;
    (!item.trim().is_empty() && item.trim() == written.trim()).then(|| {
        format!("the line's own dash is no prefix. Write '-{actual}' to remove it, or ' {actual}' to keep it")
    })
}

/// The first characters that differ, if one cannot be seen or they may look alike.
pub(super) fn hard_to_see(difference: &Difference, subject: &str) -> Option<String> {
    let found = difference.found.as_ref()?;
    let (written, actual, line) = (difference.expected.trim(), found.text.trim(), found.number);
    let shared = written.chars().zip(actual.chars()).take_while(|(a, b)| a == b);
    let shared: usize = shared.map(|(c, _)| c.len_utf8()).sum();
    let (mut own, mut theirs) = (written[shared..].chars(), actual[shared..].chars());
    let code = |c: char| format!("U+{:04X}", u32::from(c));
    match (own.next(), theirs.next()) {
        (Some(a), Some(b)) if look_alike(a, b) && own.take(3).eq(theirs.take(3)) => {
            Some(format!("line {line} has {} where {subject} has {}", code(b), code(a)))
        }
        (_, Some(c)) if let Some(kind) = hidden_kind(c) => {
            Some(format!("line {line} has {kind} character {}", code(c)))
        }
        (Some(c), _) if let Some(kind) = hidden_kind(c) => {
            Some(format!("{subject} has {kind} character {}", code(c)))
        }
        _ => None,
    }
}

fn look_alike(a: char, b: char) -> bool {
    a.is_whitespace() && b.is_whitespace() || !a.is_ascii() || !b.is_ascii()
}

/// Private-use characters are a font's own icons, which show as a gap or a box without that font.
fn hidden_kind(c: char) -> Option<&'static str> {
    let is_private = matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    is_private.then_some("the private-use").or(is_invisible(c).then_some("the invisible"))
}

fn is_invisible(c: char) -> bool {
    c.is_control()
        || c.is_whitespace() && c != ' '
        || matches!(
            c,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}'
        )
}
