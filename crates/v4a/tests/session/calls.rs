//! What any call may carry, and faults around tool calls.

use serde_json::{Value, json};
use v4a::{Cancel, Encoding, Memory, Options, Session, Workspace};

use crate::{code, in_memory, patch, text};

const EDIT: &str = "*** Update File: f\n-a\n+b\n";
const FILES: [(&str, &str); 2] = [("f", "a\n"), ("sub/f", "a\n")];

fn script(body: &str) -> String {
    format!("apply_patch <<'EOF'\n{}EOF", patch(body))
}

fn every_shape() -> Vec<Value> {
    let (patch, script) = (patch(EDIT), script(EDIT));
    let input = json!({"input": patch}).to_string();
    let function = |arguments: Value| json!({"type": "function_call", "call_id": "c", "arguments": arguments.to_string()});
    let operation = json!({"type": "update_file", "path": "f", "diff": "-a\n+b"});
    vec![
        json!({"type": "custom_tool_call", "call_id": "c", "input": patch}),
        function(json!({"input": patch})),
        function(json!({"command": script})),
        function(json!({"cmd": script})),
        json!({"type": "apply_patch_call", "call_id": "c", "operation": operation}),
        json!({"type": "local_shell_call", "call_id": "c", "action": {"command": ["apply_patch", patch]}}),
        json!({"type": "shell_call", "call_id": "c", "action": {"commands": [script]}}),
        json!({"type": "function", "id": "c", "function": {"arguments": input}}),
        json!({"type": "custom", "id": "c", "custom": {"input": patch}}),
        json!({"type": "tool_use", "id": "c", "input": {"input": patch}}),
    ]
}

fn with(mut call: Value, key: &str, value: Value) -> Value {
    call[key] = value;
    call
}

#[test]
fn any_call_can_be_tried_in_a_directory_and_then_committed() {
    for call in every_shape() {
        let call = with(call, "workdir", "sub".into());
        let direct = in_memory(&FILES, Options::safe()).1.handle(&call).message;
        let (memory, session) = in_memory(&FILES, Options::safe());
        let tried = session.handle(&with(call.clone(), "dry_run", true.into()));
        assert!(tried.details().diff.unwrap().contains("+++ b/sub/f\n"), "{call}");
        assert_eq!(text(&memory, "sub/f"), "a\n");
        let commit = json!({"type": "v4a.commit", "call_id": "c"});
        assert_eq!(session.handle(&commit).message, direct);
        assert_eq!([text(&memory, "f"), text(&memory, "sub/f")], ["a\n", "b\n"]);
        assert_eq!(code(session.handle(&commit).result.unwrap_err()), "unknown_plan");
    }
}

#[test]
fn a_doubtful_call_changes_nothing() {
    for (key, value, expected) in [
        ("status", json!("in_progress"), "unfinished_call"),
        ("status", json!("incomplete"), "unfinished_call"),
        ("dry_run", json!("perhaps"), "bad_call"),
        ("workdir", json!(["sub"]), "bad_call"),
    ] {
        for call in every_shape() {
            let (memory, session) = in_memory(&FILES, Options::safe());
            let reply = session.handle(&with(call, key, value.clone()));
            assert_eq!(
                (code(reply.result.unwrap_err()), text(&memory, "f")),
                (expected, "a\n".into())
            );
        }
    }
}

#[test]
fn the_commands_of_a_shell_call_succeed_or_fail_together() {
    let (memory, session) = in_memory(&FILES, Options::safe());
    let run = |second: String| {
        let action = json!({"commands": [script(EDIT), second]});
        session.handle(&json!({"type": "shell_call", "call_id": "c", "action": action})).message
    };
    for second in ["ls".into(), script("*** Delete File: missing\n")] {
        assert_eq!(run(second)["output"][1]["outcome"]["exit_code"], 1);
        assert_eq!(text(&memory, "f"), "a\n");
    }
    run(format!("cd sub && {}", script(EDIT)));
    assert_eq!([text(&memory, "f"), text(&memory, "sub/f")], ["b\n", "b\n"]);
}

#[test]
fn both_spellings_of_a_move_are_honoured() {
    for key in ["move_to", "moveTo"] {
        let (memory, session) = in_memory(&FILES, Options::safe());
        let operation = json!({"type": "update_file", "path": "f", "diff": "-a\n+b", key: "g"});
        session
            .handle(&json!({"type": "apply_patch_call", "call_id": "c", "operation": operation}));
        assert_eq!((text(&memory, "g"), memory.files().len()), ("b\n".into(), 2));
    }
}

#[test]
fn a_session_heeds_its_workspaces_signal() {
    let (memory, cancel) = (Memory::from_files(FILES).unwrap(), Cancel::new());
    let workspace =
        Workspace::with_file_system(memory, Options::safe()).cancelled_by(cancel.clone());
    cancel.cancel();
    let reply = Session::new(workspace).handle(&every_shape()[0]);
    assert_eq!(code(reply.result.unwrap_err()), "cancelled");
}

#[test]
fn no_encoding_writes_a_look_alike() {
    for (label, character) in
        [("shift_jis", '¥'), ("shift_jis", '‾'), ("euc-jp", '¥'), ("euc-jp", '−')]
    {
        let mut options = Options::safe();
        options.apply.matching.encoding = Encoding::for_label(label);
        let (_, session) = in_memory(&FILES, options);
        for marker in ["Update File: f", "Add File: g"] {
            let error =
                session.apply(&patch(&format!("*** {marker}\n+円{character}\n"))).unwrap_err();
            assert!(error.to_string().contains(character) && code(error) == "encoding");
        }
        session.apply(&patch("*** Update File: f\n+円\\~\n")).unwrap();
    }
}

#[test]
fn the_librarys_words_name_no_flag() {
    for body in ["*** Add File: f\n+other\n", "*** Update File: f\n+é\n"] {
        let mut files = [("f".to_owned(), b"\xff\n".to_vec())].into();
        let message = v4a::apply_in_memory(&patch(body), &mut files).unwrap_err().to_string();
        assert!(!message.contains("--"), "{message}");
    }
}

#[test]
fn a_dry_run_without_an_id_can_be_committed() {
    let (memory, session) = in_memory(&FILES, Options::safe());
    let args = json!({"path": "f", "content": "b\n", "dry_run": true});
    session.handle(&json!({"functionCall": {"name": "write_file", "args": args}})).result.unwrap();
    assert_eq!(text(&memory, "f"), "a\n");
    let reply = session.handle(&json!({"type": "v4a.commit"}));
    assert_eq!(reply.message["functionResponse"]["name"], "write_file");
    assert_eq!(text(&memory, "f"), "b\n");
}

#[test]
fn a_request_with_an_unknown_field_is_refused_by_its_name() {
    let (memory, session) = in_memory(&FILES, Options::safe());
    let plan = json!({"type": "v4a.plan", "call_id": "c", "edit": {"patch": patch(EDIT)}});
    session.handle(&plan).result.unwrap();
    let reply = session.handle(&json!({"type": "v4a.commit", "call_id": "c", "rejected": "no"}));
    assert!(reply.result.unwrap_err().to_string().contains("rejected"));
    assert_eq!(text(&memory, "f"), "a\n");
}

#[test]
fn a_view_is_cut_at_max_characters_and_lists_no_packages() {
    let long = "a line\n".repeat(100);
    let packages: Vec<_> = (0..600).map(|number| format!("node_modules/{number}")).collect();
    let mut files = vec![("src/long", &*long)];
    files.extend(packages.iter().map(|name| (&**name, "")));
    let (_, session) = in_memory(&files, Options::safe());
    let view = |input: Value| {
        let reply = session.handle(&json!({"type": "tool_use", "id": "c", "input": input}));
        reply.result.unwrap().to_string()
    };
    let cut = view(json!({"command": "view", "path": "src/long", "max_characters": 100}));
    assert!(cut.len() < 250 && cut.contains("truncated"), "{cut}");
    assert!(view(json!({"command": "view", "path": "."})).contains("src/long"));
}
