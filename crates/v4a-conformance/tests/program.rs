//! The runner, against implementations in shell that are each wrong in one way.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use tempfile::TempDir;
use v4a_conformance::{Entry, Tree};

const RIGHT: &str = "echo new > f";
const MANIFEST: &str = "rules: [files.update]
codex: { outcome: applied, stdout: \"done\\n\" }
safe: { outcome: refused, tree: unchanged, mentions: [why] }";

struct Bench(TempDir);

impl Bench {
    fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        let files = [
            ("corpus/001_edit/patch.txt", "the patch"),
            ("corpus/001_edit/input/f", "old\n"),
            ("corpus/001_edit/expected/f", "new\n"),
            ("corpus/001_edit/scenario.yaml", MANIFEST),
            (
                "corpus/invocations.yaml",
                "cases: [{ name: ls, argv: [ls], verdict: { kind: not_patch } }]",
            ),
            ("known", "001_edit # not yet\n"),
            ("unknown", "002_gone\n"),
        ];
        let tree = Tree::from_iter(files.map(|(path, text)| (path, Entry::file(text, None))));
        tree.write(dir.path()).unwrap();
        Self(dir)
    }

    #[track_caller]
    fn expect_of(&self, args: &str, command: &[&str], status: i32, mention: &str) {
        let output = Command::new(env!("CARGO_BIN_EXE_v4a-conformance"))
            .current_dir(self.0.path())
            .args(args.split(' '))
            // These commands ignore their patch.
            .args(args.starts_with("run").then_some("--no-first-check"))
            .args(["--scenarios", "corpus", "--"])
            .args(command)
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        assert!(printed.contains(mention), "{printed}");
    }

    #[track_caller]
    fn expect(&self, args: &str, script: &str, status: i32, mention: &str) {
        self.expect_of(args, &["sh", "-c", script, "sh"], status, mention);
    }
}

#[test]
fn the_patch_and_the_profile_reach_the_command() {
    let bench = Bench::new();
    bench.expect(
        "run",
        r#"[ "$1 $V4A_PROFILE" = "the patch codex" ] && echo new > f"#,
        0,
        "1 passed",
    );
    bench.expect(
        "run --stdin",
        r#"[ "$# $(cat)" = "0 the patch" ] && echo new > f"#,
        0,
        "1 passed",
    );
    bench.expect("run --profile safe", "[ $V4A_PROFILE != safe ]", 0, "1 passed");
}

#[test]
fn doing_nothing_fails_with_the_rule_and_a_diff() {
    Bench::new().expect("run", "true", 1, "rules: files.update\nroot/f: Differences");
}

#[test]
fn a_wrong_exit_status_fails() {
    Bench::new().expect("run", "echo new > f; exit 1", 1, "should be applied, but was refused");
}

#[test]
fn a_stray_dotfile_fails() {
    Bench::new().expect("run", "echo new > f; touch .lock", 1, "root/.lock: expected nothing");
}

#[test]
fn a_crash_is_not_a_refusal() {
    Bench::new().expect("run --profile safe", "kill -KILL $$", 1, "crashed");
    Bench::new().expect("run --profile safe", "exit 101", 1, "crashed");
}

#[test]
fn a_hang_is_not_a_refusal() {
    Bench::new().expect("run --profile safe --timeout 0.2", "sleep 600; exit 1", 1, "out of time");
}

#[test]
fn wording_is_judged_when_asked() {
    let bench = Bench::new();
    bench.expect("run --wording", RIGHT, 1, "-done\\n");
    bench.expect("run --wording", "echo new > f; echo done", 0, "1 passed");
    bench.expect("run --wording --profile safe", "exit 1", 1, "does not mention \"why\"");
    bench.expect("run --wording --profile safe", "echo why >&2; exit 1", 0, "1 passed");
}

#[test]
fn known_failures_must_exist_and_fail() {
    let bench = Bench::new();
    bench.expect("run --known-failures known", "true", 0, "known failure");
    bench.expect("run --known-failures known", RIGHT, 1, "it passes");
    bench.expect("run --known-failures unknown", RIGHT, 1, "no such case");
}

#[test]
fn filters_select_by_name_or_rule_and_never_nothing() {
    let bench = Bench::new();
    bench.expect("run --filter files.", RIGHT, 0, "1 passed");
    bench.expect("run --filter match.", RIGHT, 2, "no cases");
    bench.expect("run --skip edit", RIGHT, 2, "no cases");
}

#[test]
fn reports_keep_output_as_text() {
    let bench = Bench::new();
    bench.expect("run --json r.json --junit r.xml", r"printf '<b>\033' > f", 1, r"<b>\u{1b}");
    let read = |name| fs::read_to_string(bench.0.path().join(name)).unwrap();
    let json: serde_json::Value = serde_json::from_str(&read("r.json")).unwrap();
    assert_eq!(json["counts"]["failed"], 1);
    assert_eq!(json["cases"][0]["name"], "001_edit");
    assert!(read("r.xml").contains(r"&lt;b&gt;\u{1b}"));
}

#[test]
fn a_missing_command_or_a_broken_folder_is_named() {
    let bench = Bench::new();
    bench.expect_of("run", &["./absent"], 2, "cannot run ./absent");
    fs::create_dir(bench.0.path().join("corpus/002_hollow")).unwrap();
    bench.expect("run", RIGHT, 2, "002_hollow: patch.txt is missing");
}

#[test]
fn invocation_verdicts_are_compared() {
    let bench = Bench::new();
    bench.expect("detect", r#"[ $1 = ls ] && echo '{"kind":"not_patch"}'"#, 0, "1 passed");
    bench.expect("detect", r#"echo '{"kind":"patch","patch":"x"}'"#, 1, "expected: {");
    bench.expect("detect", "echo hello", 1, "not a verdict: hello");
}
