//! What the programs offer a harness: details, the diff in JSON, and parsing.

use serde_json::{Value, json};

use crate::{V4A, patch, read, run, tree};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn call_undoes_the_deletion_of_a_large_file() {
    let scratch = tree(&[("f", &"line\n".repeat(500_000))]);
    let before = read(&scratch);
    let delete =
        json!({"type": "custom_tool_call", "call_id": "c", "input": patch("*** Delete File: f\n")});
    let ran = run(&[V4A, "call"], &scratch, format!("{delete}\n{}\n", json!({"type": "v4a.undo"})));
    let replies = json_lines(&ran.succeeded().stdout);
    assert_eq!((&replies[1]["status"], replies[0].get("result")), (&json!("completed"), None));
    assert_eq!(read(&scratch), before);
}

#[test]
fn json_has_the_diff_and_its_exact_bytes() {
    let scratch = tree(&[]);
    std::fs::write(scratch.path().join("f"), b"\xff\na\n").unwrap();
    let edit = patch("*** Update File: f\n-a\n+b\n");
    let outcome =
        &json_lines(&run(&[V4A, "apply", "--json", "--diff"], &scratch, edit).succeeded().stdout)
            [0];
    assert!(outcome["diff"].as_str().unwrap().ends_with(" \u{fffd}\n-a\n+b\n"));
    let exact = "ZGlmZiAtLWdpdCBhL2YgYi9mCi0tLSBhL2YKKysrIGIvZgpAQCAtMSwyICsxLDIgQEAKIP8KLWEKK2IK";
    assert_eq!(outcome["diff_base64"], exact);
}

#[test]
fn parse_lists_every_path_once_and_touches_nothing() {
    let scratch = tree(&[]);
    let body = "*** Delete File: a\n*** Add File: a\n+x\n*** Update File: b\n*** Move to: ../c\n";
    let parsed = &json_lines(&run(&[V4A, "parse"], &scratch, patch(body)).succeeded().stdout)[0];
    assert_eq!(parsed["paths"], json!(["a", "b", "../c"]));
    assert_eq!(parsed["operations"][1], json!({"op": "add", "path": "a", "content": "x\n"}));
    let refused = run(&[V4A, "parse"], &scratch, "*** Begin Patch\n*** Delete File: a\n");
    assert_eq!(
        (refused.code, &json_lines(&refused.stdout)[0]["errors"][0]["code"]),
        (Some(1), &json!("cut_off"))
    );
    assert_eq!(read(&scratch).iter().count(), 0);
}

#[test]
fn call_tells_its_user_of_a_flag_once_and_the_model_never() {
    let add =
        json!({"type": "custom_tool_call", "call_id": "c", "input": patch("*** Add File: f\n")});
    let scratch = tree(&[("f", "a\n")]);
    let ran = run(&[V4A, "call"], &scratch, format!("{add}\n{add}\n")).succeeded();
    assert_eq!([&ran.stderr, &ran.stdout].map(|text| text.matches("--overwrite").count()), [1, 0]);
}
