//! What an earlier release's `v4a install` wrote keeps working, and can be uninstalled.
#![cfg(unix)]

use std::collections::BTreeMap;

use serde_json::Value;

use crate::{User, V4A, text, write};

/// The files in a home directory, by path. `{home}` and `{program}` take the place of two paths.
const VERSION_1: &str = include_str!("stored/install-1.json");
/// Gemini CLI's settings before that install.
const SETTINGS_BEFORE: &str = "{\"theme\": \"dark\"} // mine\n";

fn user_with_stored_install() -> (User, Vec<String>) {
    let user = User::new();
    let files: BTreeMap<String, String> = serde_json::from_str(VERSION_1).unwrap();
    for (name, content) in &files {
        let content = content.replace("{home}", user.home.to_str().unwrap());
        write(&user.home.join(name), content.replace("{program}", V4A));
    }
    (user, files.into_keys().collect())
}

#[test]
fn its_hook_still_answers_and_its_options_are_kept() {
    let (user, _) = user_with_stored_install();
    assert_eq!(user.succeeds(&["status"]).matches("in place for the user").count(), 6);
    let settings: Value =
        serde_json::from_str(&text(&user.home.join(".codex/hooks.json"))).unwrap();
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let call = user.codex_call("*** Add File: secrets/key\n+x\n").to_string();
    let output = user.run("/bin/sh", &["-c", command], &call);
    assert!(String::from_utf8_lossy(&output.stdout).contains("\"deny\""), "{output:?}");
    assert_eq!(user.succeeds(&["install"]).matches("denies secrets/").count(), 6);
}

#[test]
fn it_is_uninstalled_without_a_trace() {
    let (user, mut names) = user_with_stored_install();
    user.succeeds(&["uninstall"]);
    names.retain(|name| user.home.join(name).exists());
    assert_eq!(names, [".gemini/settings.json"]);
    assert_eq!(text(&user.home.join(&names[0])), SETTINGS_BEFORE);
}

#[test]
fn a_record_of_a_later_version_is_left_alone() {
    let user = User::new();
    let record = user.home.join(".local/state/v4a/installs.json");
    write(&record, r#"{"version": 2, "installs": []}"#);
    assert!(user.fails(&["install", "pi"]).contains("later version"));
    assert!(!user.home.join(".pi").exists());
}
