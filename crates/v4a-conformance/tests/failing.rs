//! What the runner gives to someone whose implementation fails, and what it leaves behind.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

/// It gets the trivial patch right.
const WORKS: &str = r#"case "$1" in *-old?+new*) echo new > f; exit;; esac"#;

fn runner(dir: &Path, args: &str, script: &str) -> Command {
    fs::create_dir_all(dir.join("tmp")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_v4a-conformance"));
    command.arg("run").args(args.split_whitespace()).args(["--", "sh", "-c", script, "sh"]);
    command.env("TMPDIR", dir.join("tmp")).env("OUT", dir);
    command
}

fn printed(command: &mut Command, status: i32) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

fn run(args: &str, script: &str, status: i32) -> String {
    printed(&mut runner(tempfile::tempdir().unwrap().path(), args, script), status)
}

fn wait_for(what: &str, is_there: impl Fn() -> bool) {
    let pause = |_| std::thread::sleep(Duration::from_millis(10));
    assert!((0..3000).map(pause).any(|()| is_there()), "{what}");
}

fn assert_nothing_is_left(dir: &Path) {
    assert_eq!(fs::read_dir(dir.join("tmp")).unwrap().count(), 0);
    let pid = fs::read_to_string(dir.join("child")).unwrap();
    wait_for("the child lives on", || {
        let state = Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]).output().unwrap();
        matches!(state.stdout.trim_ascii(), [] | [b'Z', ..])
    });
}

#[test]
fn a_command_that_cannot_load_stops_the_run_and_shows_why() {
    let shown = run("", "echo 'Cannot find module' >&2; exit 1", 2);
    assert!(shown.contains("trivial patch") && shown.contains("| Cannot find module"), "{shown}");
    assert!(!shown.contains("passed;"), "{shown}");
    assert!(run("", "true", 2).contains("does not hold"));
}

#[test]
fn a_command_that_can_only_add_is_tested() {
    assert!(run("--filter 001_", "printf new > g", 1).contains("1 failed"));
}

#[test]
fn a_failure_shows_all_that_explains_it_and_its_command_repeats_it() {
    let script = format!("{WORKS}; echo 'it said'; echo \"it's bad\" >&2; exit 1");
    let shown = run("--profile safe --filter 315_", &script, 1);
    let rule = v4a_conformance::rule_text("safe.indentation").unwrap();
    for part in ["patch:\n  | *** Begin Patch", "input root/", "| it said", "| it's bad", rule] {
        assert!(shown.contains(part), "{part}: {shown}");
    }
    let again = shown.split("to repeat it:\n").nth(1).unwrap().lines().next().unwrap();
    let repeated = printed(Command::new("sh").args(["-c", again]), 1);
    assert!(repeated.contains("0 passed; 1 failed") && repeated.contains("| it's bad"));
}

#[test]
fn the_summary_groups_by_rule_with_wrong_edits_first() {
    let script = format!(r#"{WORKS}; case "$1" in *Add*) exit 1;; esac; touch stray"#);
    let shown = run("--profile safe --filter 001_ --filter 315_", &script, 1);
    let summary = shown.split_once("test result").unwrap().1;
    let at = |text| summary.find(text).unwrap_or_else(|| panic!("{text}: {summary}"));
    let order = ["wrong edit: 1", "safe.indentation: 315_", "needless refusal: 1", ": 001_"];
    assert!(order.map(at).is_sorted(), "{summary}");
}

#[test]
fn endless_output_is_cut_off() {
    let shown = run("--filter 001_ --timeout 600", &format!("{WORKS}; yes"), 1);
    assert!(shown.contains("printed more than 16 MiB") && shown.len() < 10_000, "{shown}");
}

#[test]
fn a_finished_command_leaves_no_child_and_no_scratch_folder() {
    let dir = tempfile::tempdir().unwrap();
    let script = format!("{WORKS}; mkdir -p a/b; chmod 0 a; sleep 600 & echo $! > $OUT/child");
    printed(&mut runner(dir.path(), "--filter 001_", &script), 1);
    assert_nothing_is_left(dir.path());
}

#[test]
fn nor_does_an_interrupted_run() {
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let dir = tempfile::tempdir().unwrap();
        let script =
            format!("{WORKS}; sleep 600 & echo $! > $OUT/new; mv $OUT/new $OUT/child; wait");
        let mut command = runner(dir.path(), "--timeout 600 --jobs 1", &script);
        let mut running = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_for("no case started", || dir.path().join("child").exists());
        kill(Pid::from_raw(running.id().cast_signed()), signal).unwrap();
        assert_eq!(running.wait().unwrap().code(), Some(130));
        assert_nothing_is_left(dir.path());
    }
}
