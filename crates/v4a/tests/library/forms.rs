//! Patches as other models write them: the options that repair them, and each way in.

use std::fs;

use serde_json::json;
use v4a::{Memory, Options, Session, Workspace};

use crate::{Files, files, patch};

const TREE: [(&str, &str); 5] =
    [("f", "a\n"), ("d/f", "x < \"é\"\n"), ("empty", ""), ("p", "a\n\nb\n"), ("é", "a\r\n")];
const DIFF: &str =
    "diff --git a/f b/f\nindex 1a2b3c4..5d6e7f8 100644\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-a\n+b\n";

/// The tree afterwards and the codes of the notes, or `None` if the patch is refused.
fn outcome(text: &str, options: &Options) -> Option<(Files, Vec<&'static str>)> {
    let mut tree = files(&TREE);
    let report = options.apply_in_memory(text, &mut tree).ok()?;
    Some((tree, report.to_json().notes.iter().map(|note| note.code.as_str()).collect()))
}

#[test]
fn each_repair_belongs_to_one_option() {
    type TurnOff = fn(&mut Options);
    let of_parser = [
        DIFF,
        "*** Update File: f\n--- a/f\n+++ b/f\n-a\n",
        "*** Add File: g\n+a\n</content>\n",
        "*** Update File: p\n\n@@\n+c\n",
        "*** Update File: f\n@@ ... @@\n-a\n",
    ];
    let of_matcher = [
        "*** Update File: d/f\n-x < \\\"é\\\"\n",
        "*** Update File: d/f\n-x &lt; \"é\"\n",
        "*** Update File: d/f\n-x < \"Ã©\"\n",
    ];
    let of_content = [
        "*** Update File: f\n-a\n+// ... rest unchanged ...\n",
        "*** Delete File: é\n*** Add File: é\n+b\n",
    ];
    let of_paths = [
        "*** Delete File: `f`\n",
        #[cfg(unix)]
        "*** Delete File: d\\f\n",
        "*** Delete File: a/f\n",
        "*** Add File: ~/g\n",
        "*** Add File: g/\n",
        "*** Delete File: e\u{301}\n",
    ];
    let groups: [(&[&str], TurnOff); 4] = [
        (&of_parser, |it| it.parse.repairs = false),
        (&of_matcher, |it| it.apply.matching.unique = false),
        (&of_content, |it| it.apply.protect_content = false),
        (&of_paths, |it| it.apply.repair_paths = false),
    ];
    for (bodies, turn_off) in groups {
        let mut options = Options::safe();
        turn_off(&mut options);
        for body in bodies {
            let [on, off] = [&Options::safe(), &options].map(|it| outcome(&patch(body), it));
            assert_ne!(on, off, "{body}");
        }
    }
}

#[test]
fn every_way_in_takes_a_unified_diff() {
    let fenced = format!("```diff\n{DIFF}```\n");
    let script = format!("apply_patch <<'EOF'\n{DIFF}EOF");
    for diff in [DIFF, &fenced, &DIFF[DIFF.find("--- ").unwrap()..]] {
        assert_eq!(v4a::apply_diff("a\n", diff).unwrap(), "b\n");
        let operation = json!({"type": "update_file", "path": "f", "diff": diff});
        for call in [
            json!({"type": "custom_tool_call", "call_id": "c", "input": diff}),
            json!({"type": "tool_use", "id": "c", "input": {"input": diff}}),
            json!({"type": "apply_patch_call", "call_id": "c", "operation": operation}),
            json!({"type": "shell_call", "call_id": "c", "action": {"commands": [script]}}),
        ] {
            let memory = Memory::from_files(TREE).unwrap();
            let session =
                Session::new(Workspace::with_file_system(memory.clone(), Options::safe()));
            let reply = session.handle(&call);
            assert_eq!(*memory.files()["f"].bytes(), *b"b\n", "{call}: {}", reply.message);
        }
    }
    let created = "--- /dev/null\n+++ b/g\n@@ -0,0 +1 @@\n+end\n\\ No newline at end of file\n";
    assert_eq!(Options::safe().create_from_diff(created).unwrap(), "end");
}

#[test]
fn the_diff_of_one_file_reaches_no_other() {
    let workspace = Workspace::with_file_system(Memory::from_files(TREE).unwrap(), Options::safe());
    let second = DIFF.replace("/f", "/p");
    let renamed = "diff --git a/f b/g\nrename from f\nrename to g\n";
    let cut_off = DIFF.replace("+1 @@", "+1,2 @@");
    for diff in [&second, &format!("{DIFF}{second}"), renamed, &cut_off] {
        let operation = json!({"type": "update_file", "path": "f", "diff": diff});
        let call = json!({"type": "apply_patch_call", "call_id": "c", "operation": operation});
        assert!(Session::new(workspace.clone()).handle(&call).result.is_err(), "{diff}");
    }
}

#[test]
fn an_executable_is_refused_where_files_have_no_modes() {
    let diff = "diff --git a/g b/g\nnew file mode 100755\n";
    let error = v4a::apply_in_memory(diff, &mut Files::new()).unwrap_err();
    assert!(error.to_string().contains("mode 100755"), "{error}");
}

#[test]
fn what_only_looks_like_a_placeholder_is_written() {
    for line in ["    ...", "  ...existing,", "// Loading...", "# the rest is history"] {
        let (_, notes) =
            outcome(&patch(&format!("*** Update File: f\n-a\n+{line}\n")), &Options::safe())
                .unwrap();
        assert_eq!(notes, [""; 0], "{line}");
    }
}

#[test]
fn a_missing_file_is_looked_for_where_git_would_look() {
    let scratch = tempfile::tempdir().unwrap();
    let ignores =
        [(".gitignore", "build/\n/top\n*.cache\n!kept.cache\n"), ("src/.gitignore", "gen\n")];
    let hidden = ["build", "src/build", "top", "old.cache", "src/gen", ".git"];
    let found = ["src/top", "kept.cache", "gen"];
    for directory in hidden.iter().chain(&found) {
        fs::create_dir_all(scratch.path().join(directory)).unwrap();
        fs::write(scratch.path().join(directory).join("wanted.py"), "").unwrap();
    }
    ignores.iter().for_each(|(path, text)| fs::write(scratch.path().join(path), text).unwrap());
    let session = Session::open(&scratch).unwrap();
    let error = session.apply(&patch("*** Delete File: x/top/wanted.py\n")).unwrap_err();
    let expected = "Did you mean src/top/wanted.py or gen/wanted.py or kept.cache/wanted.py?";
    let v4a::ErrorKind::Apply(failure) = error.kind() else { panic!("{error}") };
    assert_eq!(failure.failures[0].namesakes.len(), found.len());
    assert!(error.to_string().ends_with(expected), "{error}");
}

#[test]
fn files_in_memory_are_confined_as_those_on_disk_are() {
    for path in ["../f", "d/../../f", "/f", "/tmp/../f"] {
        let mut tree = files(&TREE);
        let error = v4a::apply_in_memory(&patch(&format!("*** Delete File: {path}\n")), &mut tree);
        assert_eq!(error.unwrap_err().to_json().errors[0].code, "outside_root", "{path}");
        assert_eq!(tree, files(&TREE));
    }
    // Files that are held by absolute paths can be named by them.
    let mut tree = files(&[("/srv/f", "a\n")]);
    v4a::apply_in_memory(&patch("*** Delete File: /srv/d/../f\n"), &mut tree).unwrap();
    assert!(tree.is_empty());
}

#[test]
fn half_of_a_swap_cannot_be_chosen() {
    let rename =
        |from, to| format!("diff --git a/{from} b/{to}\nrename from {from}\nrename to {to}\n");
    let workspace = Workspace::with_file_system(Memory::from_files(TREE).unwrap(), Options::safe());
    let plan = workspace.plan(&(rename("f", "p") + &rename("p", "q"))).unwrap();
    assert_eq!(plan.paths().len(), 3);
    for name in ["f", "q"] {
        assert_eq!(plan.only([name]).unwrap_err().to_json().errors[0].code, "bad_choice");
    }
}

#[test]
#[cfg(unix)]
fn a_quoted_rename_without_prefixes_may_lead_from_a_to_b() {
    let diff = "diff --git \"a/x\\ty\" b/z\nrename from \"a/x\\ty\"\nrename to b/z\n";
    let mut tree = files(&[("a/x\ty", "a\n")]);
    v4a::apply_in_memory(diff, &mut tree).unwrap();
    assert_eq!(tree, files(&[("b/z", "a\n")]));
}
