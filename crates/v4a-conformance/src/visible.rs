//! Renders bytes so that every difference can be seen and none can drive a terminal.

use std::path::Path;

use similar_asserts::SimpleDiff;

const MOST_DIFF_LINES: usize = 60;
const MOST_LINE_BYTES: usize = 400;

/// One line of text, with controls, unusual spaces and invalid UTF-8 as escapes.
pub(crate) fn text(bytes: &[u8]) -> String {
    let (kept, rest) = bytes.split_at(bytes.len().min(MOST_LINE_BYTES));
    let mut shown = String::new();
    for chunk in kept.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' | '"' => shown.push(character),
                _ => shown.extend(character.escape_debug()),
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    if !rest.is_empty() {
        shown += &format!("… ({} more bytes)", rest.len());
    }
    shown
}

pub(crate) fn path(path: &Path) -> String {
    without_controls(&path.to_string_lossy())
}

pub(crate) fn without_controls(text: &str) -> String {
    let show = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}

/// A line diff. Line endings are shown, which also exposes the spaces before them.
pub(crate) fn diff(expected: &[u8], actual: &[u8]) -> String {
    let (expected, actual) = (lines(expected), lines(actual));
    let styled = SimpleDiff::from_str(&expected, &actual, "expected", "actual").to_string();
    // Reports go to files too, so colour is dropped even where a terminal is attached.
    let plain = console::strip_ansi_codes(&styled);
    let mut shown: Vec<_> = plain.lines().take(MOST_DIFF_LINES + 1).collect();
    if let Some(excess) = shown.get_mut(MOST_DIFF_LINES) {
        *excess = "…";
    }
    shown.join("\n")
}

/// Indented lines, to follow a title. Plain line feeds are left out, and their lack is told.
pub(crate) fn block(bytes: &[u8]) -> String {
    if bytes.is_empty() {
        return " (empty)".into();
    }
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let show = |line: &[u8]| match line.strip_suffix(b"\n") {
        Some(line) => format!("\n  | {}", text(line)),
        None => format!("\n  | {}\n  (no line feed at the end)", text(line)),
    };
    let shown: String = lines.by_ref().take(MOST_DIFF_LINES).map(show).collect();
    match lines.count() {
        0 => shown,
        rest => format!("{shown}\n  ({rest} more lines)"),
    }
}

fn lines(bytes: &[u8]) -> String {
    bytes.split_inclusive(|&byte| byte == b'\n').map(|line| text(line) + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn invisible_characters_become_escapes() {
        assert_eq!(
            text("\t\u{a0}\u{feff}é\"\x1b\r\n".as_bytes()),
            r#"\t\u{a0}\u{feff}é"\u{1b}\r\n"#
        );
        assert_eq!(text(b"caf\xe9"), r"caf\xe9");
    }

    #[test]
    fn a_diff_shows_a_changed_line_ending() {
        let shown = diff(b"a\r\n", b"a\n");
        assert!(shown.contains("\n-a\\r\\n\n+a\\n"), "{shown}");
    }

    #[test]
    fn a_long_diff_is_clipped() {
        assert_eq!(diff(b"", &b"line\n".repeat(500)).lines().count(), MOST_DIFF_LINES + 1);
    }
}
