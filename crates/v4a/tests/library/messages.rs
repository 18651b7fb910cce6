//! What the model reads.

use crate::{Files, files, patch};

fn refusal(body: &str, mut files: Files) -> String {
    v4a::apply_in_memory(&patch(body), &mut files).unwrap_err().to_string()
}

#[test]
fn an_error_stays_within_8_kb_and_names_every_hunk_that_it_can() {
    let long = "é".repeat(2000);
    let text: String = (0..400).map(|line| format!("value {line} = {long}\n")).collect();
    for count in [1, 3, 30, 400] {
        let hunks: String =
            (0..count).map(|line| format!("@@\n-value {line} == {long}\n")).collect();
        let message = refusal(&format!("*** Update File: f\n{hunks}"), files(&[("f", &text)]));
        assert!(
            message.len() <= 8000 && message.contains("Nothing was changed"),
            "{}",
            message.len()
        );
        assert!(message.contains("line 1 has:") && message.lines().count() <= 40 * count);
        assert!(
            message.contains(&format!("hunk {count}:")) || message.ends_with(&format!("-{count}")),
            "{message}"
        );
    }
    let missing: String = (0..5000).map(|file| format!("*** Delete File: {file}\n")).collect();
    let message = refusal(&missing, Files::new());
    assert!(message.len() <= 8000 && message.ends_with("more."));
}

#[test]
fn a_difference_deep_in_a_long_line_is_shown() {
    let line = |value| format!("{} {value} {}", "x".repeat(900), "y".repeat(900));
    let message = refusal(
        &format!("*** Update File: f\n-{}\n", line("seven")),
        files(&[("f", &line("eight"))]),
    );
    assert!(message.contains("x seven y") && message.contains("x eight y"), "{message}");
}

#[test]
fn a_skipped_line_is_named_and_no_line_is_called_wrong() {
    let text =
        "fn main() {\n    let skipped = 0;\n    let a = 1;\n    let b = 2;\n    let c = 3;\n}\n";
    let body =
        "*** Update File: f\n fn main() {\n+    let new = 0;\n     let a = 1;\n     let b = 2;\n";
    let message = refusal(body, files(&[("f", text)]));
    assert!(message.contains("skips the file's line 2") && !message.contains("has:"), "{message}");
}

#[test]
fn each_repair_is_noted() {
    let text = "def first():\n    alpha = compute(1)\n\n    beta = compute(2)\n    # Hand it back.\n    return beta\n";
    for (body, code) in [
        ("-alpha = compute(1)\n+alpha = 1\n", "reindented"),
        ("@@ def first\n-    return beta\n", "header_prefix"),
        ("-    return beta\n@@\n-def first():\n", "out_of_order"),
        ("     alpha = compute(1)\n-    beta = compute(2)\n", "blank_lines"),
        ("     # Hand it bak.\n-    return beta\n", "misquoted_context"),
        ("@@def first():\n-    return beta\n", "header_without_space"),
        (" def first():\n", "unchanged"),
        ("-    return beta\n*** Add File: g\nplain\n", "missing_plus"),
    ] {
        let report = v4a::apply_in_memory(
            &patch(&format!("*** Update File: f\n{body}")),
            &mut files(&[("f", text)]),
        )
        .unwrap();
        let notes = report.to_json().notes;
        let note = notes
            .iter()
            .find(|note| note.code == code)
            .unwrap_or_else(|| panic!("{code}: {notes:?}"));
        assert!(report.to_string().contains(&note.message));
    }
}
