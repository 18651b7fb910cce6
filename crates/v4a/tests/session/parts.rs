//! Chosen hunks, and edits for an editor.

use fastrand::Rng;
use serde_json::json;
use v4a::{Options, Position};
use v4a_conformance::Corpus;

use crate::{code, in_memory, patch, text};

#[test]
fn any_choice_of_hunks_changes_just_their_lines() {
    let mut checked = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        // Few different lines, so that a hunk's place often depends on the others.
        let kinds = rng.choice([3, 8, 1000]).unwrap();
        let old: Vec<_> = (0..12).map(|_| format!("line {}\n", rng.usize(..kinds))).collect();
        let mut body = String::from("*** Update File: f\n");
        for (hunk, at) in [1, 4, 7, 10].into_iter().enumerate() {
            let context = if rng.bool() { format!(" {}", old[at + 1]) } else { String::new() };
            body += &format!("@@\n-{}+new {hunk}\n+more\n{context}", old[at]);
        }
        let options = if rng.bool() { Options::safe() } else { Options::codex() };
        let (memory, session) = in_memory(&[("f", &old.concat())], options);
        let Ok(plan) = session.plan(&patch(&body)) else { continue };
        let chosen: Vec<_> = (0..4).filter(|_| rng.bool()).collect();
        let mut expected = old.clone();
        for hunk in &chosen {
            expected[plan.changes()[0].hunks[*hunk].line - 1] = format!("new {hunk}\nmore\n");
        }
        let part = plan.only(chosen.iter().map(|hunk| ("f", hunk + 1)));
        session.commit(part.unwrap_or_else(|error| panic!("seed {seed}: {error}"))).unwrap();
        assert_eq!(text(&memory, "f"), expected.concat(), "seed {seed}");
        checked += 1;
    }
    assert!(checked > 750, "{checked}");
}

#[test]
fn a_stale_plan_is_refused_whole_under_codex_too() {
    for meddling in ["*** Update File: b\n+mine\n", "*** Add File: c\n+mine\n"] {
        let (memory, session) = in_memory(&[("a", "1\n"), ("b", "2\n")], Options::codex());
        let plan =
            session.plan(&patch("*** Update File: a\n+x\n*** Delete File: b\n*** Add File: c\n"));
        session.apply(&patch(meddling)).unwrap();
        assert_eq!(code(session.commit(plan.unwrap()).unwrap_err()), "file_changed");
        assert_eq!(text(&memory, "a"), "1\n");
    }
}

#[test]
fn text_edits_count_utf16_units_and_leave_out_the_bom() {
    let (_, session) = in_memory(&[("f", "\u{feff}😀é = 1;\r\nend")], Options::safe());
    let plan = session.plan(&patch("*** Update File: f\n-😀é = 1;\n+😀é = 22;\n")).unwrap();
    let range = json!({"start": {"line": 0, "character": 6}, "end": {"line": 0, "character": 7}});
    assert_eq!(json!(plan.text_edits()[0].edits), json!([{"range": range, "newText": "22"}]));
}

/// The index of a position among a text's UTF-16 units.
fn offset(text: &[u16], position: Position) -> usize {
    let is_line_start = |at: &usize| {
        *at == 0 || text[at - 1] == 10 || text[at - 1] == 13 && text.get(*at) != Some(&10)
    };
    (0..=text.len()).filter(is_line_start).nth(position.line).unwrap() + position.character
}

#[test]
fn text_edits_give_what_a_commit_writes_in_every_scenario() {
    let read = |path: &std::path::PathBuf| -> Vec<u16> {
        let bytes = std::fs::read(path).unwrap_or_default();
        encoding_rs::UTF_8.decode(&bytes).0.encode_utf16().collect()
    };
    let mut compared = 0;
    for scenario in Corpus::embedded().unwrap().scenarios() {
        let Some(scratch) = crate::scratch(scenario) else { continue };
        let session = v4a::Session::open(scratch.stage().root()).unwrap();
        let Ok(plan) = session.plan(&String::from_utf8_lossy(&scratch.stage().patch())) else {
            continue;
        };
        let mut edited = Vec::new();
        for file in plan.text_edits() {
            let old = file.old_path.as_ref().map(read).unwrap_or_default();
            let mut text = old.clone();
            for edit in file.edits.iter().rev() {
                let range = offset(&old, edit.range.start)..offset(&old, edit.range.end);
                text.splice(range, edit.new_text.encode_utf16());
            }
            edited.extend(file.new_path.map(|path| (path, text)));
        }
        session.commit(plan).unwrap();
        for (path, text) in edited.iter().filter(|(path, _)| !path.is_symlink()) {
            assert_eq!(&read(path), text, "{}", scenario.name());
            compared += 1;
        }
    }
    assert!(compared > 150, "{compared}");
}

#[test]
fn a_filtered_list_of_paths_leaves_out_just_that_file() {
    let (memory, session) = in_memory(&[], Options::safe());
    let plan = session.plan(&patch("*** Add File: d/secret\n*** Add File: d/fine\n")).unwrap();
    let paths = plan.paths().into_iter().filter(|path| !path.ends_with("secret"));
    session.commit(plan.only(paths).unwrap()).unwrap();
    assert_eq!(memory.files().into_keys().collect::<Vec<_>>(), ["d/fine"]);
}

#[test]
fn one_of_two_hunks_that_cancel_out_is_not_silently_dropped() {
    let (_, session) = in_memory(&[("f", "top\nx\nx\nend\n")], Options::safe());
    let plan = session.plan(&patch("*** Update File: f\n top\n-x\n@@\n+x\n end\n")).unwrap();
    assert_eq!(code(plan.only([("f", 1)]).unwrap_err()), "bad_choice");
}

#[test]
fn a_chosen_hunk_writes_what_it_wrote_in_the_whole_plan() {
    let file = "func a() {\n\tone()\n}\n\nfunc b() {\n}\n";
    let (memory, session) = in_memory(&[("f.go", file)], Options::safe());
    // Only the first hunk shows that the patch's spaces represent tabs.
    let body = "*** Update File: f.go\n-    one()\n+    two()\n@@\n func b() {\n+    three()\n";
    let plan = session.plan(&patch(body)).unwrap();
    session.commit(plan.only([("f.go", 2)]).unwrap()).unwrap();
    assert_eq!(text(&memory, "f.go"), file.replace("b() {\n", "b() {\n\tthree()\n"));
}

#[test]
fn each_hunk_is_chosen_by_the_name_that_files_gives_it() {
    let body = "*** Update File: f\n-a\n+A\n*** Update File: g\n-x\n+X\n\
        *** Update File: ./f\n*** Move to: h\n-b\n+B\n@@\n-c\n+C\n";
    let (_, session) = in_memory(&[("f", "a\nb\nc\n"), ("g", "x\n")], Options::safe());
    let plan = session.plan(&patch(body)).unwrap();
    let names: Vec<_> =
        plan.files().into_iter().flat_map(|file| file.hunks).map(|hunk| hunk.choice).collect();
    let choose = |at: &[usize]| plan.only(at.iter().map(|at| (&*names[*at].0, names[*at].1)));
    let added = |at: &[usize]| -> String {
        let diff = String::from_utf8(choose(at).unwrap().diff()).unwrap();
        diff.lines().filter_map(|line| line.strip_prefix('+').filter(|it| it.len() == 1)).collect()
    };
    assert_eq!([added(&[0]), added(&[1]), added(&[0, 2]), added(&[0, 3])], ["A", "X", "AB", "AC"]);
}
