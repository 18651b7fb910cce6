//! The file that lists the cases an implementation is known to fail.
//!
//! Each line is a name. A `#` at the start of a line, or after a space or tab, begins a comment.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub(crate) fn read(path: &Path) -> Result<BTreeSet<String>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))?;
    Ok(parse(&text))
}

fn parse(text: &str) -> BTreeSet<String> {
    let lines = text.trim_start_matches('\u{feff}').lines();
    let names = lines.map(|line| without_comment(line).trim());
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

fn without_comment(line: &str) -> &str {
    let mut before_hashes = line.match_indices('#').map(|(at, _)| &line[..at]);
    before_hashes.find(|before| before.is_empty() || before.ends_with([' ', '\t'])).unwrap_or(line)
}

#[test]
fn comments_blank_lines_and_windows_text_are_understood() {
    let names = parse("\u{feff}# ours\r\n\r\n001_a # why\r\n  002_c#\r\n");
    assert_eq!(Vec::from_iter(names), ["001_a", "002_c#"]);
}

#[test]
fn a_file_for_the_first_release_is_read_whole() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored-known-failures.txt");
    let names =
        ["001_add_file", "015_add_over_directory", "065_absolute_path_inside", "cd_with_two_words"];
    assert_eq!(Vec::from_iter(read(&stored).unwrap()), names);
}
