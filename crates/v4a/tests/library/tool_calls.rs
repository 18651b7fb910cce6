//! Tool calls, and the definitions that go with them.

use serde_json::{Value, json};
use v4a::{Memory, Options, Rejection, Session, Workspace};

use crate::{Files, patch};

fn workspace() -> (Memory, Workspace) {
    let memory = Memory::from_files([("f", "a\n"), ("sub/f", "a\n")]).unwrap();
    (memory.clone(), Workspace::with_file_system(memory, Options::safe()))
}

fn text(memory: &Memory, path: &str) -> String {
    String::from_utf8(memory.files()[path].bytes().into()).unwrap()
}

fn custom(body: &str) -> Value {
    json!({"type": "custom_tool_call", "call_id": "c", "name": "apply_patch", "input": patch(body)})
}

fn function(arguments: Value) -> Value {
    json!({"type": "function_call", "call_id": "c", "name": "apply_patch", "arguments": arguments.to_string()})
}

fn operation(operation: Value) -> Value {
    json!({"type": "apply_patch_call", "call_id": "c", "operation": operation})
}

const EDIT: &str = "*** Update File: f\n-a\n+b\n";

#[test]
fn each_shape_gets_its_own_reply() {
    for (call, path) in [
        (custom(EDIT), "f"),
        (function(json!({"input": patch(EDIT)})), "f"),
        (function(json!({"patch": patch(EDIT)})), "f"),
        (function(json!({"patchText": patch(EDIT)})), "f"),
        (function(json!({"command": ["apply_patch", patch(EDIT)], "workdir": "sub"})), "sub/f"),
        (function(json!({"input": patch(EDIT), "workdir": "sub"})), "sub/f"),
        (operation(json!({"type": "update_file", "path": "f", "diff": "@@\n-a\n+b"})), "f"),
    ] {
        let (memory, workspace) = workspace();
        let reply = Session::new(workspace).handle(&call);
        assert_eq!(reply.message["type"], format!("{}_output", call["type"].as_str().unwrap()));
        assert_eq!((&reply.message["call_id"], text(&memory, path)), (&json!("c"), "b\n".into()));
    }
}

#[test]
fn a_malformed_or_smuggling_call_is_answered_and_changes_nothing() {
    let update = |path: &str, diff: &str| {
        operation(json!({"type": "update_file", "path": path, "diff": diff}))
    };
    let create = |diff: &str| operation(json!({"type": "create_file", "path": "g", "diff": diff}));
    for call in [
        json!({"type": "custom_tool_call", "call_id": "c", "input": 7}),
        json!({"type": "function_call", "call_id": "c", "arguments": "{"}),
        json!({"type": "web_search_call", "call_id": "c"}),
        function(json!([])),
        function(json!({"command": ["ls"]})),
        operation(json!({"type": "chmod_file", "path": "f"})),
        operation(json!({"type": "delete_file", "path": "f\n*** Delete File: sub/f"})),
        update("f", "-a\n*** Delete File: sub/f\n"),
        update("f", "*** Move to: g\n-a\n"),
        update("f", "-a\n*** End Patch\n*** Begin Patch\n*** Delete File: sub/f\n*** End Patch"),
        update("", "-a\n"),
        create("+x\n  *** Delete File: f\n"),
    ] {
        let (memory, workspace) = workspace();
        let before = memory.files();
        let reply = Session::new(workspace).handle(&call);
        assert!(reply.result.is_err() && memory.files() == before, "{call}");
        assert_eq!(reply.message["call_id"], "c");
        assert_eq!(reply.message["status"] == "failed", call["type"] == "apply_patch_call");
    }
}

#[test]
fn a_shell_command_is_handled_only_if_it_calls_apply_patch() {
    let (memory, workspace) = workspace();
    let handle =
        |script: &str| Session::new(workspace.clone()).handle_argv("c", &["bash", "-lc", script]);
    assert!(handle("ls").is_none());
    assert!(handle(&format!("cd .. && cd /x && apply_patch <<X\n{}X", patch(EDIT))).is_none());
    assert!(
        handle(&format!("cd sub && apply_patch <<X\n{}X", patch(EDIT))).unwrap().result.is_ok()
    );
    assert_eq!([text(&memory, "f"), text(&memory, "sub/f")], ["a\n", "b\n"]);
}

#[test]
fn environments_choose_the_root_once_any_is_named() {
    let ((main, main_workspace), (other, other_workspace)) = (workspace(), workspace());
    let in_environment = |id| custom(&format!("*** Environment ID: {id}\n{EDIT}"));
    let plain = Session::new(main_workspace);
    let named = plain.clone().with_environment("other", other_workspace);
    let code = |call| {
        named.handle(&call).result.err().map(|error| error.to_json().errors[0].code.as_str())
    };
    assert_eq!(
        (code(in_environment("unknown")), code(in_environment("other"))),
        (Some("unknown_environment"), None)
    );
    assert_eq!([text(&main, "f"), text(&other, "f")], ["a\n", "b\n"]);
    assert!(plain.handle(&in_environment("unknown")).result.is_ok());
}

#[test]
fn only_what_was_approved_is_committed() {
    let (memory, workspace) = workspace();
    let meddler = workspace.clone();
    let sessions = [
        (
            "not_approved",
            Session::new(workspace.clone()).with_review(|_| Err(Rejection::default())),
        ),
        (
            "file_changed",
            Session::new(workspace).with_review(move |plan| {
                meddler.apply(&patch("*** Update File: f\n+mine\n")).unwrap();
                Ok(plan)
            }),
        ),
    ];
    for (code, session) in sessions {
        assert_eq!(
            session.handle(&custom(EDIT)).result.unwrap_err().to_json().errors[0].code,
            code
        );
    }
    assert_eq!(text(&memory, "f"), "a\nmine\n");
}

#[test]
fn every_example_in_the_instructions_applies_without_a_note() {
    let examples: Vec<_> = v4a::instructions().split("```\n").skip(1).step_by(2).collect();
    assert_eq!(examples.len(), 5);
    for options in [Options::safe(), Options::codex()] {
        let mut files = Files::new();
        for example in &examples {
            assert_eq!(options.apply_in_memory(example, &mut files).unwrap().to_json().notes, []);
        }
        assert_eq!(files, crate::files(&[("shop/basket.py", "from shop.orders import Basket\n")]));
    }
}
