//! The hook shows no text of a file that the model may be kept from.

use serde_json::json;

use crate::{User, write};

const SECRET: &str = "zq81heron";
const FILE: &str = "[bank]\n\tuser = ledger\n\tpassword = zq81heron\n\tretries = 3\n";
const NEAR_MISS: &str = "\tuser = ledger\n\tpassword = guess\n\tretries = 3";
const PATCH_MISS: &str =
    "@@\n \tuser = ledger\n-\tpassword = guess\n+\tpassword = x\n \tretries = 3\n";

fn is_quoted(user: &User, name: &str, seen: &[&str]) -> bool {
    let reply = user.claude_edit(name, NEAR_MISS, "x", seen);
    reply["refusal"].as_str().unwrap().contains(SECRET)
}

#[test]
fn only_a_file_that_the_model_has_read_is_quoted() {
    let user = User::new();
    user.put("a.ini", FILE);
    user.put("b.ini", FILE);
    assert!(is_quoted(&user, "a.ini", &["./a.ini"]));
    assert!(!is_quoted(&user, "b.ini", &["a.ini"]));
}

#[test]
fn an_error_in_the_patch_itself_is_given_in_full() {
    let user = User::new();
    user.put(".env", FILE);
    let call = user.codex_call("*** Update File: .env\n@@\n [bank]\n?stray\n+x\n");
    let reply = user.hook(&["codex"], &call).to_string();
    assert!(reply.contains("patch line 5") && !reply.contains(SECRET), "{reply}");
}

#[test]
fn an_ignored_file_is_never_quoted() {
    let user = User::new();
    user.put(".gitignore", "# output\n/build/\n*.bak\n!kept.bak\n");
    write(&user.home.join(".config/git/ignore"), "*.private\n");
    user.put("kept.bak", FILE);
    assert!(is_quoted(&user, "kept.bak", &["kept.bak"]));
    user.put("sub/.geminiignore", "local.ini\n");
    user.put(".git/info/exclude", "mine.ini\n");
    for name in ["build/deep/a.ini", "sub/local.ini", "mine.ini", "sub/.env.local", "a.private"] {
        user.put(name, FILE);
        assert!(!is_quoted(&user, name, &[name]), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_reveal_its_target() {
    let user = User::new();
    user.put(".env", FILE);
    std::os::unix::fs::symlink(".env", user.project.join("plain.ini")).unwrap();
    assert!(!is_quoted(&user, "plain.ini", &["plain.ini"]));
}

#[test]
fn a_rewritten_call_adds_no_word_of_an_unread_file() {
    let user = User::new();
    user.put("a.ini", FILE);
    let call = user
        .codex_call("*** Update File: a.ini\n@@\n [bank]\n-    user = ledger\n+    user = clerk\n");
    let reply = user.hook(&["codex"], &call).to_string();
    assert!(reply.contains("+\\tuser = clerk") && !reply.contains(SECRET), "{reply}");

    // Claude Code would delete the line ending too, so this call is rewritten.
    let reply = user.claude_edit("a.ini", "= ledger", "", &[]).to_string();
    assert!(reply.contains("old_string") && !reply.contains("password"), "{reply}");
}

#[test]
fn a_value_is_not_quoted_for_being_a_part_of_one_that_was_sent() {
    let user = User::new();
    user.put(".env", "[b]\nTOKEN=3456\n\tTOKEN_TTL=86400\n");
    let call = user.codex_call("*** Update File: .env\n@@\n-TOKEN_TTL=86400\n+TOKEN_TTL=1234567\n");
    let reply = user.hook(&["codex"], &call).to_string();
    assert!(reply.contains("+\\tTOKEN_TTL=1234567") && !reply.contains("=3456"), "{reply}");
}

#[test]
fn an_edit_that_starts_inside_a_word_of_an_unread_file_is_still_rewritten() {
    let user = User::new();
    user.put("a.ini", FILE);
    // Claude Code would delete the line ending too.
    let reply = user.claude_edit("a.ini", "ron", "", &[]);
    assert_eq!(reply["arguments"]["old_string"], "ron\n\t", "{reply}");
}

#[test]
fn codex_is_quoted_a_file_only_if_its_sandbox_hides_none() {
    let user = User::new();
    user.put("a.ini", FILE);
    user.put(".env", FILE);
    let is_quoted = |access: &str, operations: &str| {
        let disk =
            json!({"path": {"type": "special", "value": {"kind": "root"}}, "access": "read"});
        let other = json!({"path": {"type": "path", "path": "/other"}, "access": access});
        let profile = json!({"type": "managed", "file_system": {"entries": [disk, other]}});
        let transcript = user.home.join("transcript.jsonl");
        let turn = json!({"type": "turn_context", "payload": {"permission_profile": profile}});
        write(&transcript, turn.to_string());
        let mut call = user.codex_call(operations);
        call["transcript_path"] = json!(transcript);
        let reply = user.hook(&["codex"], &call).to_string();
        assert!(reply.contains("\"deny\""), "{reply}");
        reply.contains(SECRET)
    };
    let miss = format!("*** Update File: a.ini\n{PATCH_MISS}");
    assert!(is_quoted("write", &miss));
    assert!(!is_quoted("deny", &miss));
    let after_move =
        format!("*** Delete File: a.ini\n*** Update File: .env\n*** Move to: a.ini\n{miss}");
    assert!(!is_quoted("write", &after_move));
}
