//! Installing keeps the user's settings, and can be undone.

use std::fs;

use serde_json::Value;

use crate::{User, text, tree, write};

const ALL: [&str; 6] = ["claude", "codex", "copilot", "gemini", "opencode", "pi"];
const GEMINI: &str = ".gemini/settings.json";
const OTHER_HOOK: &str =
    r#"{"matcher": "glob", "hooks": [{"type": "command", "command": "notify"}]}"#;

#[test]
fn uninstalling_gives_back_the_settings_byte_for_byte() {
    let layouts = [
        String::new(),
        "{}".to_owned(),
        r#"{"theme":"dark","ui":{"a":1}}"#.to_owned(),
        "\u{feff}{\r\n\t\"theme\": \"dark\" // mine\r\n}\r\n".to_owned(),
        "// only a comment\n".to_owned(),
        "{\n  \"hooks\": {}\n}\n".to_owned(),
        "{\n  \"hooks\": {\n    \"BeforeTool\": [ /* none yet */ ]\n  }\n}\n".to_owned(),
        format!("{{\n  /* mine */\n  \"hooks\": {{\"BeforeTool\": [{OTHER_HOOK}]}}\n}}\n"),
    ];
    for before in layouts {
        let user = User::new();
        let path = user.home.join(GEMINI);
        write(&path, &before);
        user.succeeds(&["install", "gemini"]);
        user.succeeds(&["install", "gemini", "--deny", "secrets/"]);
        let installed = text(&path);
        assert_eq!(installed.matches("Added by v4a install").count(), 1, "{installed}");
        for kept in ["mine", "only a comment", "none yet", "notify", "dark"] {
            assert_eq!(installed.contains(kept), before.contains(kept), "{installed}");
        }
        user.succeeds(&["uninstall", "gemini"]);
        assert_eq!(text(&path), before);
    }
}

#[test]
fn uninstalling_removes_every_file_and_directory_that_was_made() {
    for scope in [&[][..], &["--project"]] {
        let user = User::new();
        fs::create_dir_all(user.home.join(".local/state/v4a")).unwrap();
        let trees = || [tree(&user.home), tree(&user.project)];
        let before = trees();
        user.succeeds(&[&["install"], scope, &ALL].concat());
        assert_eq!(tree(&user.project) != before[1], !scope.is_empty());
        assert_eq!(user.succeeds(&["status"]).matches("in place").count(), ALL.len());
        user.succeeds(&[&["uninstall"], scope].concat());
        assert_eq!(trees(), before);
        assert_eq!(user.succeeds(&["status"]).matches("not installed").count(), ALL.len());
    }
}

#[test]
fn what_the_user_changes_after_the_install_is_kept() {
    let user = User::new();
    let path = user.home.join(".codex/hooks.json");
    user.succeeds(&["install", "codex"]);
    let mut settings: Value = serde_json::from_str(&text(&path)).unwrap();
    let own_hook = serde_json::json!({"type": "command", "command": "notify"});
    settings["hooks"]["PreToolUse"][0]["hooks"].as_array_mut().unwrap().push(own_hook.clone());
    write(&path, settings.to_string());
    user.succeeds(&["uninstall"]);
    settings["hooks"]["PreToolUse"][0]["hooks"] = vec![own_hook].into();
    assert_eq!(serde_json::from_str::<Value>(&text(&path)).unwrap(), settings);
}

#[test]
fn a_dry_run_and_a_second_run_change_nothing() {
    let user = User::new();
    let install = [&["install"][..], &ALL].concat();
    let empty = tree(&user.home);
    let planned = user.succeeds(&[&install[..], &["--dry-run"]].concat());
    assert!(planned.contains("would create") && planned.contains("Trust the hook"), "{planned}");
    assert_eq!(tree(&user.home), empty);

    user.succeeds(&install);
    let installed = tree(&user.home);
    assert_eq!(user.succeeds(&install).matches("already installed").count(), ALL.len());
    assert!(user.succeeds(&["uninstall", "--dry-run"]).contains("would remove"));
    assert_eq!(tree(&user.home), installed);
}

#[test]
fn without_names_it_installs_in_the_agents_that_it_finds() {
    let user = User::new();
    assert!(user.fails(&["install"]).contains("found no agent"));
    fs::create_dir(user.home.join(".codex")).unwrap();
    assert_eq!(user.succeeds(&["install"]).matches(": installed").count(), 1);
    assert!(user.home.join(".codex/hooks.json").exists());
}

#[test]
fn bad_settings_are_left_alone_and_stop_no_other_agent() {
    for settings in
        ["{\"a\": 1", "{'a': 1}", "[]", "{\"hooks\": 3}", "{\"hooks\": {\"BeforeTool\": {}}}"]
    {
        let user = User::new();
        let path = user.home.join(GEMINI);
        write(&path, settings);
        let error = user.fails(&["install", "gemini", "pi"]);
        assert!(error.contains("settings.json was left alone"), "{error}");
        assert_eq!(text(&path), settings);
        assert!(user.home.join(".pi/agent/extensions/v4a.js").exists());
    }
}

#[test]
fn someone_elses_file_is_neither_replaced_nor_removed() {
    let user = User::new();
    write(&user.home.join(".claude/skills/v4a/hooks/hooks.json"), "{}");
    let before = tree(&user.home);
    assert!(user.fails(&["install", "claude"]).contains("v4a did not write it"));
    user.succeeds(&["uninstall"]);
    assert_eq!(tree(&user.home), before);
}

#[test]
fn a_bad_option_installs_nothing() {
    let user = User::new();
    assert!(user.fails(&["install", "pi", "--encoding", "klingon"]).contains("not a supported"));
    assert!(user.fails(&["install", "pi", "--deny", "[.env"]).contains("[.env"));
    let absolute = user.project.join(".env");
    let error = user.fails(&["install", "pi", "--deny", absolute.to_str().unwrap()]);
    assert!(error.contains("the pattern"), "{error}");
    assert!(!user.home.join(".pi").exists());
}

#[test]
fn an_option_is_not_dropped_when_its_record_is_gone() {
    for agent in ALL {
        let user = User::new();
        user.succeeds(&["install", agent, "--deny", "secrets/"]);
        assert!(user.succeeds(&["status"]).contains("in place for the user, denies secrets/"));
        fs::remove_dir_all(user.home.join(".local")).unwrap();
        let before = tree(&user.home);
        assert!(user.fails(&["install", agent]).contains("--deny"));
        assert_eq!(tree(&user.home), before);
        user.succeeds(&["install", agent, "--deny", "keys/"]);
    }
}

#[test]
fn the_home_directory_is_no_project() {
    let mut user = User::new();
    user.succeeds(&["install", "codex"]);
    user.project = user.home.clone();
    let before = tree(&user.home);
    for command in ["install", "uninstall"] {
        assert!(user.fails(&[command, "codex", "--project"]).contains("home directory"));
    }
    assert_eq!(tree(&user.home), before);
}

#[test]
fn a_hook_that_the_agent_cannot_load_is_not_in_place() {
    let user = User::new();
    let path = user.home.join(GEMINI);
    user.succeeds(&["install", "gemini"]);
    let installed = text(&path);
    for dead in [format!("/* {installed} */ {{}}"), format!("{installed},")] {
        write(&path, dead);
        assert!(!user.succeeds(&["status"]).contains("in place"));
    }
}

#[test]
fn unusable_settings_are_named_and_leave_no_record() {
    let user = User::new();
    let path = user.home.join(GEMINI);
    write(&path, b"\xff\xfe{\0}\0");
    assert!(user.fails(&["install", "gemini"]).contains("it is not UTF-8"));
    user.succeeds(&["uninstall"]);

    write(&path, "{}");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    for options in [&[][..], &["--dry-run"]] {
        assert!(user.fails(&[&["install", "gemini"], options].concat()).contains("read-only"));
    }
    assert!(!user.home.join(".local").exists());
}

#[cfg(unix)]
#[test]
fn hard_linked_settings_stay_one_file() {
    let user = User::new();
    let other_name = user.home.join("gemini.json");
    write(&user.home.join(GEMINI), "{}\n");
    fs::hard_link(user.home.join(GEMINI), &other_name).unwrap();
    user.succeeds(&["install", "gemini"]);
    assert!(text(&other_name).contains("BeforeTool"));
}

#[cfg(unix)]
#[test]
fn uninstalling_removes_a_hook_that_was_moved_behind_a_link() {
    let user = User::new();
    user.succeeds(&["install", "codex"]);
    let link = user.home.join(".codex/hooks.json");
    let target = user.home.join("hooks.json");
    fs::rename(&link, &target).unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    user.succeeds(&["uninstall"]);
    assert!(!target.exists() && !link.is_symlink());
}

#[cfg(unix)]
#[test]
fn the_hook_names_the_link_by_which_the_program_was_started() {
    let user = User::new();
    let link = user.home.join("v4a");
    std::os::unix::fs::symlink(crate::V4A, &link).unwrap();
    let link = link.to_str().unwrap();
    assert!(user.run(link, &["install", "codex"], "").status.success());
    assert!(text(&user.home.join(".codex/hooks.json")).contains(&format!("{link} hook codex")));
}

#[cfg(unix)]
#[test]
fn linked_settings_stay_a_link_and_keep_their_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let user = User::new();
    let target = user.home.join("dotfiles/gemini.json");
    write(&target, "{}\n");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    fs::create_dir(user.home.join(".gemini")).unwrap();
    symlink(&target, user.home.join(GEMINI)).unwrap();
    user.succeeds(&["install", "gemini"]);
    assert!(user.home.join(GEMINI).is_symlink() && text(&target).contains("BeforeTool"));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn the_command_keeps_its_options_and_survives_an_awkward_path() {
    let user = User::new();
    let program = user.home.join("it's $HOME; `here`/v4a");
    fs::create_dir(program.parent().unwrap()).unwrap();
    // A file that this process copies may still be open in another test's child, and cannot be run.
    assert!(
        std::process::Command::new("cp").arg(crate::V4A).arg(&program).status().unwrap().success()
    );
    let install = |options: &[&str]| {
        let arguments = [&["install", "codex"], options].concat();
        assert!(user.run(program.to_str().unwrap(), &arguments, "").status.success());
    };
    install(&["--deny", "bob's *.txt"]);
    install(&[]);

    let settings: Value =
        serde_json::from_str(&text(&user.home.join(".codex/hooks.json"))).unwrap();
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str().unwrap();
    let call = user.codex_call("*** Add File: bob's notes.txt\n+x\n").to_string();
    let output = user.run("/bin/sh", &["-c", command], &call);
    assert!(String::from_utf8_lossy(&output.stdout).contains("\"deny\""), "{output:?}");

    fs::remove_file(&program).unwrap();
    let output = user.run("/bin/sh", &["-c", command], &call);
    assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
    assert!(user.succeeds(&["status"]).contains("is gone"));
}
