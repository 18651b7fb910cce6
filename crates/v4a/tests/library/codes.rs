//! Every code that the JSON can have, each with a case that gives it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use serde_json::json;
use v4a::json::Outcome;
use v4a::{AsyncSession, Cancel, Error, Host, Memory, Options, Report, Session, Workspace};
use v4a::{ErrorCode, NoteCode, Rejection};
use v4a_applier::{Disk, FileSystem};

use crate::{files, patch};

const CODE: &str = "def send(message):\n    link = pool.acquire()  # blocks\n\n    link.set_timeout(30)\n    link.write(message)\n";

/// A code, a file, and hunks for it.
const OF_HUNKS: &[(&str, &str, &str)] = &[
    ("not_found", "a\n", "-b\n"),
    ("header_not_found", "a\n", "@@ b\n-a\n"),
    ("above_anchor", "one\nheader\n", "@@ header\n-one\n"),
    ("not_at_end", "a\nb\n", "-a\n*** End of File\n"),
    ("ambiguous", "a\nb\na\n", "-a\n"),
    ("already_applied", "a\nb\n", " a\n+b\n"),
    ("overlap", "a\nb\n", "-a\n-b\n@@\n-b\n+c\n"),
    ("unclear_blank_lines", "import os\n\nrun()\n", " import os\n+import re\n run()\n"),
    ("unclear_indentation", "def f():\n      a()\n", "-        a()\n+    a()\n"),
    ("unclear_gap", "connect()\nlogin()\nsend()\n", "-connect()\n-send()\n"),
    (
        "rival_place",
        "a:\n  open()\n  send(v2)\nb:\n  open()\n  send(v1)\n",
        " open()\n-send(v1)\n+send(v3)\n",
    ),
    ("no_context", "a\nb\n", "@@ -9,0 +10 @@\n+c\n"),
    ("splits_block", "def a():\n  one()\n", "@@ def a():\n+@cache\n"),
    ("garbled_text", "open()\n", " 1|open()\n+2|read()\n"),
    ("encoding", "\0\0\0\0", "-a\n"),
    ("syntax", "a\n", "a\n"),
    ("loose_match", "a \n", "-a\n"),
    ("header_prefix", "class A:\n  x\n", "@@ class A\n-  x\n"),
    ("out_of_order", "a\nb\n", "-b\n@@\n-a\n"),
    ("shared_context", "a\nb\nc\n", "-a\n b\n@@\n b\n-c\n"),
    ("reindented", "  a\n  b\n", " a\n-b\n+c\n"),
    ("indentation_kept", "if a:\n    b\n    c\n", "  if a:\n     b\n+    d\n     c\n"),
    ("blank_lines", "import os\n\nrun()\n", " import os\n-run()\n"),
    (
        "misquoted_context",
        "// Opens the door.\nopen_door()\n",
        " // Opens the dor.\n-open_door()\n",
    ),
    (
        "end_of_block",
        "a:\n  one\n  stop\n  done\nb:\n  stop\n  done\n",
        "-  one\n@@\n   stop\n   done\n+  two\n",
    ),
    ("skipped_context", "connect()\nlogin()\nsend()\nend()\n", " connect()\n send()\n-end()\n"),
    ("missing_comment", CODE, "-def send(message):\n     link = pool.acquire()\n"),
    ("inner_spacing", "low   = 1\nx\n", " low = 1\n-x\n"),
    ("below_block", "def a():\n  one()\nend\n", "@@ def a():\n+def b():\n+  two()\n"),
    ("tie_broken", "a\nb\na\n", "@@ -3 +2,0 @@\n-a\n"),
    ("garbling_undone", "a < b\n", "-a &lt; b\n"),
    ("placeholder", "a\n", "-a\n+// ... rest unchanged ...\n"),
    ("unchanged", "a\n", " a\n"),
    ("header_without_space", "a\nb\n", "@@a\n-b\n"),
    ("closed_header", "a\n", "@@ ... @@\n-a\n"),
    ("git_lines", "a\n", "--- a/f\n+++ b/f\n-a\n"),
    ("idle_line", "a\n", "\n@@\n-a\n"),
];

/// A code, and operations for a tree with the files `f`, `empty`, `d/f`, `crlf` and `pdf`.
const OF_OPERATIONS: &[(&str, &str)] = &[
    ("empty_patch", ""),
    ("missing_file", "*** Delete File: g\n"),
    ("not_a_file", "*** Delete File: d\n"),
    ("file_exists", "*** Add File: f\n+b\n"),
    ("not_as_quoted", "*** Delete File: f\n@@\n"),
    ("io", "*** Add File: f/g\n"),
    ("bad_path", "*** Add File: `g\n"),
    ("protected_path", "*** Add File: .git/g\n"),
    ("unsupported_diff", "diff --git a/f b/g\ncopy from f\ncopy to g\n"),
    ("missing_plus", "*** Add File: g\na\n"),
    ("wrapper_dropped", "*** Add File: g\n+a\n</content>\n"),
    ("path_read_as", "*** Delete File: `f`\n"),
    ("format_kept", "*** Delete File: crlf\n*** Add File: crlf\n+b\n"),
    ("binary_file", "*** Delete File: pdf\n*** Add File: pdf\n+a\n"),
    ("filled_empty", "*** Add File: empty\n+a\n"),
];

/// A code, and a whole text for that tree.
const OF_TEXTS: &[(&str, &str)] = &[
    ("cut_off", "*** Begin Patch\n*** Delete File: f\n"),
    ("surrounding_text", "Here:\n*** Begin Patch\n*** Delete File: f\n*** End Patch\n"),
    ("starred_marker", "*** Begin Patch ***\n*** Delete File: f\n*** End Patch\n"),
    (
        "several_envelopes",
        "*** Begin Patch\n*** End Patch\n*** Begin Patch\n*** Delete File: f\n*** End Patch\n",
    ),
    ("unread_line", "Nur in b: g.\ndiff -ru a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n"),
    ("unified_diff", "--- f\n+++ f\n@@ -1 +1 @@\n-a\n+b\n"),
];

const EDIT: &str = "*** Begin Patch\n*** Update File: f\n-a\n+b\n*** End Patch\n";

type Case = (&'static str, Outcome);

fn json(result: Result<Report, Error>) -> Outcome {
    result.map_or_else(|error| error.to_json(), |report| report.to_json())
}

fn failure<T>(result: Result<T, Error>) -> Outcome {
    result.err().expect("it should fail").to_json()
}

fn of_patches() -> Vec<Case> {
    let of_hunks = OF_HUNKS.iter().map(|(code, file, hunks)| {
        let text = patch(&format!("*** Update File: f\n{hunks}"));
        (*code, json(v4a::apply_in_memory(&text, &mut files(&[("f", file)]))))
    });
    let texts = OF_OPERATIONS.iter().map(|(code, body)| (*code, patch(body)));
    let of_texts = texts.chain(OF_TEXTS.iter().map(|(code, text)| (*code, (*text).into()))).map(
        |(code, text)| {
            (
                code,
                json(v4a::apply_in_memory(
                    &text,
                    &mut files(&[
                        ("f", "a\n"),
                        ("empty", ""),
                        ("d/f", ""),
                        ("crlf", "a\r\n"),
                        ("pdf", "%PDF-1.7\n\0\x01\0\0"),
                    ]),
                )),
            )
        },
    );
    of_hunks.chain(of_texts).collect()
}

fn workspace(change: fn(&mut Options)) -> Workspace {
    let mut options = Options::safe();
    change(&mut options);
    Workspace::with_file_system(Memory::from_files([("f", "a\n")]).unwrap(), options)
}

fn of_sessions() -> Vec<Case> {
    let session = || Session::new(workspace(|_| {}));
    let call = |call: serde_json::Value| session().handle(&call).details();
    let custom = |input: &str| json!({"type": "custom_tool_call", "call_id": "c", "input": input});
    let mut unfinished = custom(EDIT);
    unfinished["status"] = "in_progress".into();
    let (stale, cancel) = (session(), Cancel::new());
    let plan = stale.plan(EDIT).unwrap();
    stale.apply(&patch("*** Delete File: f\n")).unwrap();
    cancel.cancel();
    let forgetful = Session::new(workspace(|options| options.apply.max_recorded_bytes = 0));
    let bad_pattern = v4a::Deny::new(["[.env"]).unwrap_err();
    forgetful.apply(&patch("*** Delete File: f\n")).unwrap();
    vec![
        ("bad_input", failure(v4a::read_patch(&b"\xff"[..], &Options::safe()))),
        ("too_large", json(workspace(|options| options.parse.max_lines = 2).apply(EDIT))),
        ("bad_directory", json(session().in_directory("none").apply(EDIT))),
        ("bare_patch", failure(v4a::detect(&[EDIT], &Options::safe()))),
        ("bad_call", call(json!({"type": "other"}))),
        ("unfinished_call", call(unfinished)),
        (
            "unknown_environment",
            Session::new(workspace(|_| {}))
                .with_environment("known", workspace(|_| {}))
                .handle(&custom(&patch("*** Environment ID: e\n*** Delete File: f\n")))
                .details(),
        ),
        ("unknown_plan", call(json!({"type": "v4a.commit", "call_id": "c"}))),
        ("not_approved", json(session().with_review(|_| Err(Rejection::default())).apply(EDIT))),
        ("nothing_to_undo", json(session().undo())),
        (
            "denied",
            json(
                workspace(|options| options.apply.deny = v4a::Deny::new(["f"]).unwrap())
                    .apply(EDIT),
            ),
        ),
        ("not_read", json(session().guarding_reads().apply_parsed(&v4a::write("f", "")))),
        ("bad_checkpoint", failure(session().diff_since(session().checkpoint()))),
        ("wrong_count", failure(v4a::apply_replace("a", "a", "b", v4a::Occurrences::Exactly(2)))),
        ("review_note", plan.with_note("a").to_json()),
        ("left_out", plan.only([""; 0]).unwrap().to_json()),
        ("amended", plan.amend("f", "c").unwrap().to_json()),
        ("bad_choice", failure(plan.only(["g"]))),
        ("file_changed", json(stale.commit(plan))),
        ("cancelled", json(session().cancelled_by(cancel).apply(EDIT))),
        ("inexact", json(forgetful.undo())),
        ("bad_pattern", Error::new(bad_pattern, &Options::safe()).to_json()),
        ("undo_failed", on_a_host_that_tears_files()),
    ]
}

fn on_a_host_that_tears_files() -> Outcome {
    struct Tearing(std::cell::Cell<&'static [u8]>);
    impl Host for Tearing {
        async fn read(&self, _: &str) -> io::Result<Option<Vec<u8>>> {
            Ok(Some(self.0.get().into()))
        }
        async fn write(&self, _: &str, _: &[u8]) -> io::Result<()> {
            self.0.set(b"");
            Err(io::ErrorKind::StorageFull.into())
        }
        async fn remove(&self, _: &str) -> io::Result<()> {
            Err(io::ErrorKind::StorageFull.into())
        }
    }
    let mut session = AsyncSession::new(Tearing(std::cell::Cell::new(b"a\n")));
    let mut context = std::task::Context::from_waker(std::task::Waker::noop());
    match std::pin::pin!(session.apply(EDIT)).poll(&mut context) {
        std::task::Poll::Ready(result) => json(result),
        std::task::Poll::Pending => unreachable!(),
    }
}

/// Applies a patch to a directory with `f` and these files. `prepare` returns what must be kept.
fn on_disk<T>(others: &[(&str, &str)], text: &str, prepare: impl FnOnce(&Path) -> T) -> Outcome {
    let scratch = tempfile::tempdir().unwrap();
    for (name, content) in [("f", "a\n")].iter().chain(others) {
        fs::write(scratch.path().join(name), content).unwrap();
    }
    let _kept = prepare(scratch.path());
    let mut options = Options::safe();
    options.apply.lock_timeout = Duration::ZERO;
    json(Workspace::open(scratch.path(), options).unwrap().apply(text))
}

/// A killed commit had replaced "old\n" in `g` by "new\n", but not yet made `d`.
const JOURNAL: &str = "v4a-journal 1\n00000000000000ab\nreplace\t1\tbytes:4:21e62d6e4f1f39eeea112c60392ff825\t\
        bytes:4:7baf267a0c0ef53ec95a82711cc4758\tg\nmkdir\t1\t-\t-\td\nend\n";

fn of_disks() -> Vec<Case> {
    let killed = |g: &str, has_backup: bool| {
        let backup = (".v4a-swap-00000000000000ab-0-staged", "old\n");
        let all = [(".v4a-journal", JOURNAL), (".v4a-journal-undo", ""), ("g", g), backup];
        on_disk(&all[..3 + usize::from(has_backup)], EDIT, |_| ())
    };
    let seal = |root: &Path| {
        let mut permissions = fs::metadata(root.join("f")).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(root.join("f"), permissions).unwrap();
    };
    let lock = |root: &Path| {
        let disk = Disk::confined(root).unwrap();
        disk.try_lock(disk.root()).unwrap()
    };
    vec![
        ("outside_root", on_disk(&[], &patch("*** Delete File: ../g\n"), |_| ())),
        ("read_only", on_disk(&[], EDIT, seal)),
        ("locked", on_disk(&[], EDIT, lock)),
        (
            "bad_journal",
            on_disk(
                &[(".v4a-journal", "v4a-journal 999\nend\n"), (".v4a-journal-undo", "")],
                EDIT,
                |_| (),
            ),
        ),
        ("recovered", killed("new\n", true)),
        ("left_alone", killed("edited\n", true)),
        ("unrestored", killed("new\n", false)),
    ]
}

#[test]
fn each_case_gives_its_code_and_each_code_has_a_case() {
    let cases: Vec<_> = [of_patches(), of_sessions(), of_disks()].concat();
    let lacks_its_code = |(code, outcome): &&Case| {
        let errors = outcome.errors.iter().map(|error| error.code.as_str());
        !errors.chain(outcome.notes.iter().map(|note| note.code.as_str())).any(|own| own == *code)
    };
    let failed =
        cases.iter().filter(lacks_its_code).map(|(code, it)| format!("{code}: {}", it.message));
    assert_eq!(failed.collect::<Vec<_>>(), [""; 0]);

    let tested: BTreeSet<_> = cases.iter().map(|(code, _)| *code).collect();
    let errors = ErrorCode::GROUPS.iter().flat_map(|(_, codes)| *codes).map(|code| code.as_str());
    let notes = NoteCode::GROUPS.iter().flat_map(|(_, codes)| *codes).map(|code| code.as_str());
    assert_eq!(tested, errors.chain(notes).collect());
}

#[test]
fn a_session_with_a_guard_or_a_reviewer_tells_what_recovery_could_not_restore() {
    type Configure = fn(Session) -> Session;
    let configurations: [Configure; 3] = [
        Session::guarding_reads,
        |session| session.with_review(Ok),
        |session| session.with_review(|_| Err(Rejection::default())),
    ];
    for configure in configurations {
        let scratch = tempfile::tempdir().unwrap();
        let killed = [(".v4a-journal", JOURNAL), (".v4a-journal-undo", ""), ("g", "new\n")];
        for (name, content) in [("f", "a\n")].iter().chain(&killed) {
            fs::write(scratch.path().join(name), content).unwrap();
        }
        let outcome = json(configure(Session::open(&scratch).unwrap()).apply(EDIT));
        assert!(outcome.message.contains("its old content is gone"), "{}", outcome.message);
    }
}
