//! The hook's three answers, and its log.

use std::fs;

use serde_json::{Value, json};

use crate::{User, V4A, text, write};

const TABBED: &str = "if ready {\n\tstart()\n\tstop()\n}\n";

#[test]
fn an_exact_edit_passes() {
    let user = User::new();
    user.put("a.go", TABBED);
    assert_eq!(user.claude_edit("a.go", "start()", "go()", &[]), Value::Null);
    let call = user.codex_call("*** Update File: a.go\n@@ if ready {\n-\tstart()\n+\tgo()\n");
    assert_eq!(user.hook(&["codex"], &call), Value::Null);
    assert!(user.succeeds(&["log"]).contains("No edit"));
}

#[test]
fn what_is_not_v4as_to_judge_passes() {
    let user = User::new();
    let outside = user.home.join("outside.txt");
    write(&outside, "x\nx\n");
    for name in ["book.ipynb", ".git/config", "twins.txt"] {
        user.put(name, "x\nx\n");
    }
    assert!(user.claude_edit("twins.txt", "x", "y", &[])["refusal"].is_string());
    for path in [outside.to_str().unwrap(), "../home/outside.txt", "book.ipynb", ".git/config"] {
        assert_eq!(user.claude_edit(path, "x", "y", &[]), Value::Null, "{path}");
    }
    let arguments = json!({"file_path": "twins.txt", "old_string": "x", "new_string": "y"});
    assert_eq!(user.hook(&["claude"], &user.script_call("Other", arguments, &[])), Value::Null);
    let mut remote = user.codex_call("*** Update File: missing\n@@\n-a\n+b\n");
    remote["tool_target_is_remote"] = json!(true);
    assert_eq!(user.hook(&["codex"], &remote), Value::Null);
}

#[test]
fn a_message_that_makes_no_sense_passes() {
    let user = User::new();
    let messages =
        ["", "{", "[]", "null", r#"{"cwd": 1, "tool": "edit", "directory": "", "arguments": []}"#];
    for agent in ["claude", "codex", "copilot", "gemini", "opencode", "pi"] {
        for message in messages {
            let output = user.run(V4A, &["hook", agent], message);
            assert!(output.status.success() && output.stdout.is_empty(), "{agent}: {output:?}");
        }
    }
}

#[test]
fn a_rewritten_call_keeps_its_other_arguments_and_grants_nothing() {
    let user = User::new();
    user.put("a.go", TABBED);
    let old = "    start()\n    stop()";
    let new = "    go()\n    stop()";

    let input =
        json!({"file_path": "a.go", "instruction": "Go.", "old_string": old, "new_string": new});
    let call = json!({"cwd": user.project, "tool_name": "replace", "tool_input": input});
    let input = json!({
        "file_path": "a.go", "instruction": "Go.", "old_string": "\tstart()", "new_string": "\tgo()",
        "allow_multiple": false,
    });
    let output = json!({"hookEventName": "BeforeTool", "tool_input": input});
    assert_eq!(user.hook(&["gemini"], &call), json!({"hookSpecificOutput": output}));

    let input = json!({"path": "a.go", "old_str": old, "new_str": new});
    let call = json!({"cwd": user.project, "toolName": "edit", "toolArgs": input});
    let input = json!({"path": "a.go", "old_str": "\tstart()", "new_str": "\tgo()"});
    assert_eq!(user.hook(&["copilot"], &call), json!({"modifiedArgs": input}));
}

#[test]
fn a_rewritten_replacement_quotes_enough_to_be_unique() {
    let user = User::new();
    let before = "if a {\n\tstop()\n}\nif b {\n\tstop()\n}\n";
    user.put("a.go", before);
    let reply = user.claude_edit("a.go", "if b {\n    stop()", "if b {\n    go()", &["a.go"]);
    let [old, new] =
        ["old_string", "new_string"].map(|it| reply["arguments"][it].as_str().unwrap());
    assert_eq!(before.matches(old).count(), 1);
    assert_eq!(before.replace(old, new), "if a {\n\tstop()\n}\nif b {\n\tgo()\n}\n");
}

#[test]
fn a_forced_line_ending_reaches_as_few_lines_as_it_can() {
    let user = User::new();
    user.put("f", "a\nb\nc\nd\nstray\r\n");
    // One CRLF in the file makes opencode end every line of the new text so.
    let arguments =
        json!({"filePath": "f", "oldString": "a\nb\nc\nd", "newString": "a\nb\nnew\nc\nd"});
    let reply = user.hook(&["opencode"], &user.script_call("edit", arguments, &["f"]));
    assert_eq!(reply["arguments"]["newString"], "new\nc", "{reply}");
}

#[test]
fn codex_gets_a_patch_that_names_each_path_once() {
    let user = User::new();
    user.put("run.bat", "call a\r\ncall run\r\n");
    let expected =
        "*** Begin Patch\n*** Update File: run.bat\n@@\n call a\n-call run\n+call c\n*** End Patch";
    let add = "*** Add File: run.bat\n+call a\n+call c\n";
    // The words of the old file that this patch shows are all in the model's own.
    for operations in [add.to_owned(), format!("*** Delete File: run.bat\n{add}")] {
        let reply = user.hook(&["codex"], &user.codex_call(&operations));
        assert_eq!(reply["hookSpecificOutput"]["updatedInput"]["command"], expected, "{reply}");
    }
}

#[test]
fn a_refusal_advises_only_what_the_tool_can_do() {
    let user = User::new();
    user.put("twins", "x\nx\n");
    user.put("other", "y\n");
    assert!(user.claude_edit("twins", "x", "y", &["twins"]).to_string().contains("replace_all"));

    let arguments = json!({"path": "twins", "edits": [{"oldText": "x", "newText": "y"}]});
    let reply = user.hook(&["pi"], &user.script_call("edit", arguments, &["twins"])).to_string();
    assert!(reply.contains("lines 1, 2") && !reply.contains("all"), "{reply}");

    let call = user.codex_call("*** Update File: other\n*** Move to: twins\n@@\n y\n");
    let reply = user.hook(&["codex"], &call).to_string();
    assert!(reply.contains("earlier call") && !reply.contains("then Add"), "{reply}");
}

#[test]
fn pi_may_swap_two_names_in_one_call() {
    let user = User::new();
    user.put("f", "left = 1\nright = 2\n");
    let edits =
        json!([{"oldText": "left", "newText": "right"}, {"oldText": "right", "newText": "left"}]);
    let call = user.script_call("edit", json!({"path": "f", "edits": edits}), &[]);
    assert_eq!(user.hook(&["pi"], &call), Value::Null);
}

#[test]
fn each_edit_of_pis_call_is_repaired_in_the_original_file() {
    let user = User::new();
    let before = "def f():\n    a()  \n    b()\n\ndef g():\n    pass\n";
    user.put("f.py", before);
    let body = "    a()\n    b()";
    let edits = json!([
        {"oldText": "    pass", "newText": body},
        {"oldText": body, "newText": "    g()"},
    ]);
    let call = user.script_call("edit", json!({"path": "f.py", "edits": edits}), &["f.py"]);
    let reply = user.hook(&["pi"], &call);
    let mut after = before.to_owned();
    for edit in reply["arguments"]["edits"].as_array().unwrap() {
        let [old, new] = ["oldText", "newText"].map(|name| edit[name].as_str().unwrap());
        after = after.replacen(old, new, 1);
    }
    assert_eq!(after, "def f():\n    g()\n\ndef g():\n    a()\n    b()\n");
}

#[cfg(unix)]
#[test]
fn a_patch_that_replaces_a_link_is_not_turned_into_a_write_through_it() {
    let user = User::new();
    user.put("target", "kept\n");
    user.put("other", "new\n");
    std::os::unix::fs::symlink("target", user.project.join("link")).unwrap();
    for creation in [
        "*** Add File: link\n+new\n",
        "*** Add File: link\n+kept\n",
        "*** Update File: other\n*** Move to: link\n@@\n new\n",
    ] {
        let call = user.codex_call(&format!("*** Delete File: link\n{creation}"));
        let reply = user.hook(&["codex"], &call).to_string();
        assert!(reply.contains("\"deny\"") && reply.contains("symbolic link"), "{reply}");
    }
    let call = user.codex_call("*** Update File: link\n@@\n-kept\n+new\n");
    assert_eq!(user.hook(&["codex"], &call), Value::Null);
}

#[test]
fn a_path_is_checked_as_the_agent_will_read_it() {
    let user = User::new();
    user.put("secrets/key", "x\n");
    let arguments = json!({"path": "~/../project/secrets/key", "content": "y\n"});
    let call = user.script_call("write", arguments, &[]);
    assert!(user.hook(&["pi", "--deny=secrets/"], &call)["refusal"].is_string());

    let is_denied = |name: &str| {
        let input = json!({"file_path": name, "content": "y\n"});
        let call = json!({"cwd": user.project, "tool_name": "write_file", "tool_input": input});
        user.hook(&["gemini", "--deny=/secrets/"], &call)["decision"] == "deny"
    };
    assert!(is_denied("@secrets/key") && is_denied("@/secrets/key"));
    user.put("@secrets/key", "x\n");
    assert!(!is_denied("@secrets/key"));
}

#[cfg(unix)]
#[test]
fn a_pattern_for_a_directory_that_this_project_lacks_does_not_switch_the_hook_off() {
    let user = User::new();
    let arguments = json!({"file_path": "etc/key", "content": "y\n"});
    let call = user.script_call("Write", arguments, &[]);
    let reply = user.hook(&["claude", "--deny=/etc/key"], &call).to_string();
    assert!(reply.contains("refusal"), "{reply}");
}

#[test]
fn a_denied_path_is_refused_beside_one_that_cannot_be_judged() {
    let user = User::new();
    let call = user.codex_call("*** Add File: ../outside\n+x\n*** Add File: key\n+x\n");
    let reply = user.hook(&["codex", "--deny=key"], &call).to_string();
    assert!(reply.contains("key: the user has denied") && !reply.contains("outside"), "{reply}");
}

#[test]
fn a_legacy_file_is_refused_unless_the_tool_accepts_bytes() {
    let user = User::new();
    user.put("f", b"caf\xe9\n");
    let arguments = json!({"path": "f", "edits": [{"oldText": "café", "newText": "thé"}]});
    let mut call = user.script_call("edit", arguments, &[]);
    let pi = ["pi", "--encoding", "latin1"];
    assert!(user.hook(&pi, &call)["refusal"].as_str().unwrap().contains("not UTF-8"));
    call["acceptsBytes"] = json!(true);
    // These are `caf\xe9\n` and `th\xe9\n` in Base64.
    let bytes = json!({"before": "Y2Fm6Qo=", "text": "café\n", "after": "dGjpCg=="});
    assert_eq!(user.hook(&pi, &call)["bytes"], bytes);
}

#[test]
fn the_log_has_causes_and_no_text() {
    let user = User::new();
    user.put("a.go", TABBED);
    user.claude_edit("a.go", "    start()\n    stop()", "    launch()\n    stop()", &["a.go"]);
    user.claude_edit("a.go", "\tbegin()\n\tstop()", "\tlaunch()", &["a.go"]);
    let log = user.succeeds(&["log"]);
    let [repaired, refused] = log.lines().collect::<Vec<_>>()[..] else { panic!("{log}") };
    assert!(
        ["claude", "repaired", "a.go", "reindented"].iter().all(|it| repaired.contains(it)),
        "{log}"
    );
    assert!(refused.contains("refused") && refused.contains("not found"), "{log}");
    assert_eq!(user.succeeds(&["log", "-n", "1"]).trim_end(), refused);
    let stored = text(&user.home.join(".local/state/v4a/log.jsonl"));
    assert!(["start", "launch", "begin"].iter().all(|word| !stored.contains(word)), "{stored}");
}

#[test]
fn a_full_log_takes_the_place_of_the_one_before() {
    let user = User::new();
    let state = user.home.join(".local/state/v4a");
    let full = "half a line\n".repeat(30_000);
    for _ in 0..2 {
        write(&state.join("log.jsonl"), &full);
        user.claude_edit("missing", "a", "b", &[]);
    }
    let size = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().metadata().unwrap().len();
    assert!(fs::read_dir(&state).unwrap().map(size).sum::<u64>() < full.len() as u64 + 1000);
    assert_eq!(user.succeeds(&["log"]).lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_subdirectory_that_is_reached_by_a_link_is_checked_too() {
    let user = User::new();
    user.put("sub/keep", "");
    user.put("a.go", TABBED);
    let link = user.home.join("link");
    std::os::unix::fs::symlink(&user.project, &link).unwrap();
    for path in [json!("../a.go"), json!(link.join("a.go")), json!(user.project.join("a.go"))] {
        let old = "    start()\n    stop()";
        let arguments = json!({"file_path": path, "old_string": old, "new_string": "    stop()"});
        let mut call = user.script_call("Edit", arguments, &[]);
        call["directory"] = json!(link.join("sub"));
        let reply = user.hook(&["claude"], &call);
        assert_eq!(reply["arguments"]["file_path"], path, "{reply}");
    }
}
