//! Runs the specification's examples of replacements and writes.
//!
//! A replacement has the columns file, old and new, and a write has file and content. Either has a
//! last column, result, unless it is refused. The word after the fence's name is the code of a note
//! or an error that it must give, or `-`.

use std::fs;

use v4a::json::Edit;
use v4a::{Options, Patch, Workspace};

const SPEC: &str = include_str!("../../../docs/spec.md");
/// A cell ends in this where an old or a new text ends in a line break.
const LINE_BREAK: char = '⏎';

struct Example {
    block: &'static str,
    code: &'static str,
    headings: Vec<&'static str>,
    rows: Vec<&'static str>,
}

impl Example {
    fn all(fence: &str) -> Vec<Self> {
        let examples: Vec<_> = SPEC.split(fence).skip(1).map(Self::parse).collect();
        assert!(!examples.is_empty(), "the specification has no {fence}");
        examples
    }

    fn parse(rest: &'static str) -> Self {
        let block = rest.split_once("```").unwrap().0.trim_end();
        let mut lines = block.lines();
        let code = lines.next().unwrap();
        let headings = lines.next().unwrap().split('│').map(str::trim).collect();
        Self { block, code, headings, rows: lines.collect() }
    }

    /// The lines under a heading, without a line break after the last.
    fn column(&self, heading: &str) -> Option<String> {
        let index = self.headings.iter().position(|own| *own == heading)?;
        let margin = if index == 0 { 2 } else { 1 };
        let cell = |row: &&'static str| {
            let cell = row.split('│').nth(index).unwrap_or_default();
            cell.get(margin..).unwrap_or_default().trim_end()
        };
        let cells: Vec<_> = self.rows.iter().map(cell).collect();
        Some(cells.join("\n").trim_end().replace(LINE_BREAK, "\n"))
    }

    fn whole_file(&self, heading: &str) -> Option<String> {
        Some(self.column(heading)? + "\n")
    }

    fn assert_holds_for(&self, edit: Edit) {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("f");
        let before = self.whole_file("file").unwrap();
        fs::write(&file, &before).unwrap();
        let workspace = Workspace::open(dir.path(), Options::safe()).unwrap();
        let outcome = match workspace.apply_parsed(&Patch::from(edit)) {
            Ok(report) => report.to_json(),
            Err(error) => error.to_json(),
        };

        let shown = format!("{}\n{}", self.block, outcome.message);
        let result = self.whole_file("result");
        assert_eq!(outcome.ok, result.is_some(), "{shown}");
        assert_eq!(fs::read_to_string(file).unwrap(), result.unwrap_or(before), "{shown}");
        let notes = outcome.notes.iter().map(|note| note.code.as_str());
        let mut codes = notes.chain(outcome.errors.iter().map(|error| error.code.as_str()));
        assert!(self.code == "-" || codes.any(|code| code == self.code), "{shown}");
    }
}

#[test]
fn replacements_give_what_they_show() {
    for example in Example::all("```replace ") {
        let old = example.column("old").unwrap();
        let new = example.column("new").unwrap();
        example.assert_holds_for(Edit::Replace {
            path: "f".into(),
            old,
            new,
            all: false,
            count: None,
        });
    }
}

#[test]
fn writes_give_what_they_show() {
    for example in Example::all("```write ") {
        let content = example.whole_file("content").unwrap();
        example.assert_holds_for(Edit::Write { path: "f".into(), content });
    }
}
