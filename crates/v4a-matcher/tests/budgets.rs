//! Limits on work must not let a doubtful hunk through. These inputs are too large for scenarios.

use v4a_matcher::{HunkErrorKind, MatchError, MatchOptions, place};
use v4a_parser::{Hunk, Line, LineKind};

fn hunk(lines: &[(LineKind, &str)]) -> Hunk<'static> {
    let line = |&(kind, text): &(LineKind, &str)| Line { kind, text: text.to_owned().into() };
    Hunk::new(lines.iter().map(line).collect())
}

fn is_refused(file: &str, hunks: &[Hunk<'_>]) -> bool {
    matches!(place(file.as_bytes(), hunks, &MatchOptions::unique()), Err(MatchError::Hunks(_)))
}

fn replacing(header: &str, old: &str) -> Hunk<'static> {
    let mut hunk = hunk(&[(LineKind::Removed, old), (LineKind::Added, &format!("{old} # new"))]);
    hunk.headers.push(header.to_owned().into());
    hunk
}

#[test]
fn a_doubtful_hunk_is_refused_however_many_hunks_come_before_it() {
    let inside: String = (0..5000).map(|at| format!("    inside_the_class_{at} = 0\n")).collect();
    let outside: Vec<_> = (0..300).map(|at| format!("outside_{at} = 0")).collect();
    let file = format!("class A:\n    twin = 0\n{inside}{}\ntwin = 0\n", outside.join("\n"));
    for count in [0, 10, 300] {
        let mut hunks: Vec<_> =
            outside[..count].iter().map(|old| replacing("class A:", old)).collect();
        if count <= 10 {
            place(file.as_bytes(), &hunks, &MatchOptions::unique()).unwrap();
        }
        hunks.push(replacing("class A:", "twin = 0"));
        assert!(is_refused(&file, &hunks), "after {count} hunks");
    }
}

/// No line of such a file ends a scope.
#[test]
fn many_anchored_hunks_are_placed_in_json_lines() {
    let rows: Vec<_> = (0..20_000).map(|at| format!(r#"{{"id": {at}, "kind": "row"}}"#)).collect();
    let hunks: Vec<_> = rows.chunks(20).map(|rows| replacing(&rows[0], &rows[1])).collect();
    let placed = place(rows.join("\n").as_bytes(), &hunks, &MatchOptions::unique()).unwrap();
    assert!(placed.hunks.iter().map(|hunk| hunk.line).eq((2..20_000).step_by(20)));
}

#[test]
fn context_is_found_elsewhere_however_common_its_lines_are() {
    let hunks = [hunk(&[
        (LineKind::Context, "open()"),
        (LineKind::Removed, "limit = 1"),
        (LineKind::Added, "limit = 2"),
        (LineKind::Context, "close()"),
    ])];
    let noise = "open()\nclose()\nnoise\nnoise\n".repeat(1000);
    let shifted = format!("{noise}    open()\n    limit = 1\n    close()\n");
    assert!(!is_refused(&shifted, &hunks));
    assert!(is_refused(&format!("{shifted}open()\nlimit = 9\nclose()\n"), &hunks));
}

#[test]
fn a_place_but_for_blank_lines_is_a_rival_however_many_there_are() {
    let hunks = [hunk(&[
        (LineKind::Removed, "first = 1"),
        (LineKind::Removed, "second = 2"),
        (LineKind::Added, "both = 3"),
    ])];
    for count in [0, 1, 1000] {
        let rivals = "first = 1\n\nsecond = 2\n".repeat(count);
        let file = format!("{rivals}    first = 1\n    second = 2\n");
        assert_eq!(is_refused(&file, &hunks), count > 0, "with {count} rivals");
    }
}

#[test]
fn reindented_hunks_are_placed_among_many_records() {
    let record = |id: usize| {
        format!("  {{\n    \"kind\": \"row\",\n    \"id\": {id},\n    \"tags\": []\n  }},\n")
    };
    let file: String = (0..80_000).map(record).collect();
    let ids = || (0..500).map(|hunk| hunk * 160);
    for context in [true, false] {
        let shifted = |id: usize| {
            let removed = format!("  \"id\": {id},");
            let lines = [
                (LineKind::Context, "  \"kind\": \"row\","),
                (LineKind::Removed, &removed),
                // A bare deletion at another depth would be refused as a possible repeat.
                (LineKind::Added, "  \"id\": null,"),
                (LineKind::Context, "  \"tags\": []"),
            ];
            hunk(if context { &lines } else { &lines[1..3] })
        };
        let hunks: Vec<_> = ids().map(shifted).collect();
        let placed = place(file.as_bytes(), &hunks, &MatchOptions::unique()).unwrap();
        let lines = ids().map(|id| 5 * id + 3 - usize::from(context));
        assert!(placed.hunks.iter().map(|hunk| hunk.line).eq(lines));
    }
}

#[test]
fn a_search_that_runs_out_says_so() {
    let mut lines = vec![(LineKind::Context, "0,"); 400];
    lines.extend([(LineKind::Added, "1,")]);
    let file = "    0,\n".repeat(20_000);
    let Err(MatchError::Hunks(errors)) =
        place(file.as_bytes(), &[hunk(&lines)], &MatchOptions::unique())
    else {
        panic!("the hunk was placed");
    };
    assert!(matches!(errors[0].kind, HunkErrorKind::TooCostly(_)), "{:?}", errors[0].kind);
}
