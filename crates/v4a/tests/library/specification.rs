//! Runs the specification's examples.
//!
//! Each has the columns file, hunk and, unless it is refused, result. The word after `example` is
//! the code of a note or an error that it must give, or `-`.

use crate::{files, patch};

fn column(rows: &[&str], index: usize) -> String {
    let cell = |row: &&str| {
        let cell = row.split('│').nth(index).unwrap_or_default();
        format!("{}\n", cell.get(if index == 0 { 2 } else { 1 }..).unwrap_or_default().trim_end())
    };
    format!("{}\n", rows.iter().map(cell).collect::<String>().trim_end())
}

#[test]
fn examples_give_what_they_show() {
    let examples: Vec<_> =
        include_str!("../../../../docs/spec.md").split("```example ").skip(1).collect();
    assert!(examples.len() > 20);
    for example in examples {
        let example = example[..example.find("```").unwrap()].trim_end();
        let lines: Vec<_> = example.lines().collect();
        let (code, is_applied, rows) = (lines[0], lines[1].contains("result"), &lines[2..]);
        let mut tree = files(&[("f", &column(rows, 0))]);
        let text = patch(&format!("*** Update File: f\n{}", column(rows, 1)));
        let outcome = v4a::apply_in_memory(&text, &mut tree)
            .map_or_else(|error| error.to_json(), |report| report.to_json());
        let notes = outcome.notes.iter().map(|note| note.code.as_str());
        let mut codes = notes.chain(outcome.errors.iter().map(|error| error.code.as_str()));
        assert!(
            outcome.ok == is_applied && (code == "-" || codes.any(|own| own == code)),
            "{example}\n{}",
            outcome.message
        );
        assert_eq!(
            tree,
            files(&[("f", &column(rows, if is_applied { 2 } else { 0 }))]),
            "{example}"
        );
    }
}
