//! Flags, exit statuses, streams and limits.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{APPLY_PATCH, Ran, V4A, command, patch, read, run, text, tree};

const EDIT: &str = "*** Update File: f\n-a\n+é\n";

#[test]
fn usage_errors_exit_with_2() {
    let scratch = tree(&[]);
    run(&[APPLY_PATCH], &scratch, "").failed(2, "Usage: apply_patch 'PATCH'");
    run(&[APPLY_PATCH, "a", "b"], &scratch, "").failed(2, "exactly one argument");
    run(&[V4A, "apply"], &scratch, "").failed(2, "Usage");
    run(&[V4A, "apply", "--encoding", "klingon"], &scratch, "").failed(2, "klingon");
    let unknown = command(&[APPLY_PATCH, "x"], &scratch, "").env("V4A_PROFILE", "fast").output();
    Ran::from(unknown.unwrap()).failed(2, "V4A_PROFILE");
    run(&[V4A, "apply", "no.patch"], &scratch, "").failed(1, "no.patch");
    run(&[V4A, "apply", "-C", "nowhere"], &scratch, patch(EDIT)).failed(1, "nowhere");
    for argv in [&[APPLY_PATCH, "--version"][..], &[V4A, "--help"], &[V4A, "completions", "bash"]] {
        assert!(run(argv, &scratch, "").succeeded().stdout.contains("v4a"));
    }
}

#[test]
fn a_usage_error_shows_the_control_characters_of_an_argument() {
    let (scratch, text) = (tree(&[]), "\x1b]0;title\x07\u{9b}\u{202e}");
    let flag = format!("--{text}");
    for arguments in
        [&[text][..], &["apply", &flag], &["apply", "--profile", text], &["recover", text]]
    {
        // As on a terminal, where clap leaves escapes in.
        let mut forced = command(&[&[V4A], arguments].concat(), &scratch, "");
        let ran = Ran::from(forced.env("CLICOLOR_FORCE", "1").output().unwrap());
        assert!(
            !ran.stderr.contains("\x1b]") && !ran.stderr.contains(['\x07', '\u{9b}', '\u{202e}'])
        );
        ran.failed(2, r"\u{1b}]0;title\u{7}");
    }
}

#[test]
fn a_patch_applies_however_it_was_saved() {
    let clean = patch(EDIT);
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for saved in [
        windows.clone().into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        format!("\n\n{clean}\n \n").into(),
    ] {
        let scratch = tree(&[("f", "a\n")]);
        fs::write(scratch.path().join("patch"), saved).unwrap();
        run(&[V4A, "apply", "patch"], &scratch, "").succeeded();
        assert_eq!(text(scratch.path().join("f")), "é\n");
    }
    let scratch = tree(&[]);
    run(&[V4A, "apply"], &scratch, b"*** Begin Patch\n*** Add File: f\n+\xe9\n")
        .failed(1, "line 3 is not valid UTF-8");
    let unmarked: Vec<_> = clean.encode_utf16().flat_map(u16::to_le_bytes).collect();
    run(&[V4A, "apply"], &scratch, unmarked).failed(1, "UTF-16 without a byte order mark");
    run(&[V4A, "apply"], &scratch, clean.replace('\n', "\r")).failed(1, "lone CR");
    let diff = "--- /dev/null\r+++ b/f\r@@ -0,0 +1 @@\r+a\r";
    for diff in [diff.to_owned(), format!("diff --git a/f b/f\r{diff}")] {
        run(&[V4A, "apply"], &scratch, diff).failed(1, "lone CR");
    }
}

#[test]
fn flags_move_the_root_and_loosen_the_policy() {
    let scratch = tree(&[("top/sub/f", "a\n"), ("top/g", "old\n")]);
    let add = patch("*** Add File: ../g\n+new\n");
    run(&[V4A, "apply", "-C", "top/sub"], &scratch, &add).failed(1, "outside the root");
    run(&[V4A, "apply", "-C", "top/sub", "--root", "top"], &scratch, &add).failed(1, "exists");
    run(&[V4A, "apply", "-C", "top/sub", "--root", "top"], &scratch, &add).failed(1, "--overwrite");
    run(&[V4A, "apply", "-C", "top/sub", "--root", "top", "--overwrite"], &scratch, &add)
        .succeeded();
    assert_eq!(text(scratch.path().join("top/g")), "new\n");
    let latin1 = scratch.path().join("f");
    fs::write(&latin1, b"\xfc\na\n").unwrap();
    run(&[V4A, "apply"], &scratch, patch(EDIT)).failed(1, "--encoding");
    run(&[V4A, "apply", "--encoding", "latin-1"], &scratch, patch("*** Update File: f\n ü\n+→\n"))
        .failed(1, "'→'");
    run(&[V4A, "apply", "--encoding", "latin-1"], &scratch, patch(EDIT)).succeeded();
    assert_eq!(fs::read(latin1).unwrap(), b"\xfc\n\xe9\n");
}

#[test]
fn a_dry_run_writes_nothing_and_json_tells_both_outcomes() {
    let scratch = tree(&[("f", "x\na \n")]);
    let before = read(&scratch);
    let preview = run(&[V4A, "apply", "--dry-run", "--diff"], &scratch, patch(EDIT)).succeeded();
    assert_eq!(
        preview.stdout,
        "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n x\n-a \n+é\n"
    );
    assert!(preview.stderr.contains("M f") && read(&scratch) == before);
    let outcome = |code| {
        let ran = run(&[V4A, "apply", "--json"], &scratch, patch(EDIT));
        assert_eq!((ran.code, &*ran.stderr), (Some(code), ""));
        serde_json::from_str::<Value>(&ran.stdout).unwrap()
    };
    let (applied, refused) = (outcome(0), outcome(1));
    assert_eq!(
        applied["committed"][0]["hunks"],
        json!([{"line": 2, "tier": "trailing_whitespace", "choice": ["f", 1]}])
    );
    assert_eq!(applied["notes"][0]["code"], "loose_match");
    assert_eq!(
        (&refused["errors"][0]["code"], &refused["committed"]),
        (&json!("already_applied"), &json!([]))
    );
    run(&[V4A, "apply", "--dry-run"], &scratch, patch(EDIT)).failed(1, "already applied");
}

#[test]
fn a_dry_run_foresees_a_name_that_is_too_long() {
    let (scratch, add) = (tree(&[]), format!("*** Add File: new/{}\n", "n".repeat(300)));
    run(&[V4A, "apply", "--dry-run"], &scratch, patch(&add)).failed(1, "too long");
}

#[test]
fn the_diff_of_a_failed_patch_shows_what_stands() {
    let (scratch, body) = (tree(&[("f", "a\n")]), format!("{EDIT}*** Delete File: missing\n"));
    let ran = run(&[V4A, "apply", "--diff", "--profile", "codex"], &scratch, patch(&body));
    assert!(ran.stdout.ends_with("-a\n+é\n"), "{}", ran.stdout);
    ran.failed(1, "missing");
}

#[test]
fn a_closed_stdout_does_not_turn_success_into_failure() {
    let (scratch, (reader, writer)) = (tree(&[("f", "a\n")]), std::io::pipe().unwrap());
    drop(reader);
    assert!(
        command(&[APPLY_PATCH], &scratch, patch(EDIT)).stdout(writer).status().unwrap().success()
    );
}

#[test]
#[cfg(target_os = "linux")]
fn input_past_a_limit_is_refused_under_a_memory_cap() {
    let scratch = tree(&[]);
    fs::File::create(scratch.path().join("f")).unwrap().set_len(2 << 30).unwrap();
    let capped = |script: &str, input: &str| {
        run(
            &["sh", "-c", &format!("ulimit -v 300000; {script}"), V4A, APPLY_PATCH],
            &scratch,
            input,
        )
    };
    capped("yes | \"$0\" apply", "").failed(1, "64 MiB");
    capped("\"$1\" </dev/zero", "").failed(1, "64 MiB");
    capped("\"$0\" apply", &patch(EDIT)).failed(1, "1 GiB");
    capped("\"$1\"", &patch(&"*** Add File: g\n".repeat(100_001))).failed(1, "100000 operations");
    capped("\"$0\" apply", &patch("*** Update File: f\n*** Move to: g\n*** Delete File: g\n"))
        .succeeded();
    assert_eq!(read(&scratch).iter().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs script, from util-linux"]
fn a_terminal_gets_colour_and_usage_but_no_escape_from_a_file() {
    let scratch = tree(&[
        ("f", "\x1b]0;title\x07\u{9b}\na\n"),
        ("good", &patch(EDIT)),
        ("bad", &patch("*** Update File: f\n-\x1b]0;other\n")),
    ]);
    let on_terminal =
        |line: String| -> Ran { run(&["script", "-qec", &line, "/dev/null"], &scratch, "") };
    let coloured = on_terminal(format!("{V4A} apply --dry-run --diff good")).succeeded().stdout;
    assert!(coloured.contains("\x1b[32m+é") && !coloured.contains("\x1b]"));
    for flags in ["--dry-run --diff good", "bad", "--json bad", "--profile codex bad"] {
        let shown = on_terminal(format!("NO_COLOR=1 {V4A} apply {flags}")).stdout;
        assert!(shown.contains("]0;") && !shown.contains(['\x1b', '\x07', '\u{9b}']), "{shown:?}");
    }
    assert_eq!(on_terminal(format!("{V4A} apply")).code, Some(2));
}

#[test]
fn call_answers_each_line_before_it_reads_the_next() {
    let scratch = tree(&[("f", "a\n")]);
    let mut child = command(&[V4A, "call"], &scratch, "")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut replies) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &[u8]| {
        input.write_all(&[line, b"\n"].concat()).unwrap();
        serde_json::from_str::<Value>(&replies.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask(b"\xff not JSON")["type"], "error");
    assert_eq!(ask(br#"{"type":"function_call","call_id":"cut","arguments":"{"#)["call_id"], "cut");
    let reply = ask(json!({"type": "custom_tool_call", "call_id": "c", "input": patch(EDIT)})
        .to_string()
        .as_bytes());
    assert_eq!(
        reply,
        json!({"type": "custom_tool_call_output", "call_id": "c", "output": "Success. Updated the following files:\nM f\n"})
    );
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg(unix)]
fn diff_names_what_a_patch_cannot_say() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = tree(&[("old/f", "a\n"), ("old/gone", "\0"), ("new/f", "b\n"), ("new/d/g", "")]);
    let (at, diff) =
        (|name| scratch.path().join(name), || run(&[V4A, "diff", "old", "new"], &scratch, ""));
    let text = diff().succeeded().stdout;
    run(&[APPLY_PATCH], at("old"), text).succeeded();
    assert_eq!((read(at("old")), diff().succeeded().stdout), (read(at("new")), String::new()));
    let mode = fs::metadata(at("old/f")).unwrap().permissions().mode();
    fs::set_permissions(at("new/f"), fs::Permissions::from_mode(mode ^ 0o020)).unwrap();
    diff().succeeded();
    fs::write(at("new/f"), b"\xff").unwrap();
    diff().failed(1, "f: a patch cannot express binary content");
    symlink("f", at("new/link")).unwrap();
    diff().failed(1, "link: a patch cannot express a symbolic link");
    fs::set_permissions(at("new/d/g"), fs::Permissions::from_mode(0o700)).unwrap();
    diff().failed(1, "d/g: a patch cannot express a change of mode");
    symlink("d", at("old/a")).unwrap();
    diff().failed(1, "a: a patch cannot express the removal of a link to a directory");
}

#[test]
fn a_conversion_that_would_be_another_edit_is_refused() {
    let scratch = tree(&[]);
    let convert = |diff: &str| run(&[V4A, "diff", "--from-unified"], &scratch, diff);
    let add = |line| format!("--- /dev/null\n+++ b/y\n@@ -0,0 +1,2 @@\n{line}\n+y\n");
    convert(&add("+++ b/y")).failed(1, "Give the diff to 'v4a apply' as it is");
    assert!(convert(&add("+++ x")).succeeded().stdout.contains("\n+++ x\n+y\n"));
    run(&[V4A, "apply"], &scratch, add("+++ b/y")).succeeded();
    assert_eq!(fs::read_to_string(scratch.path().join("y")).unwrap(), "++ b/y\ny\n");
}
