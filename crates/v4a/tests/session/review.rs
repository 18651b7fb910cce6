//! A reviewer's answers, and previews of a patch that is still arriving.

use serde_json::json;
use v4a::{Options, Progress, Rejection};

use crate::{code, in_memory, patch, text};

#[test]
fn a_reviewer_sees_the_call_and_the_bytes_and_may_amend_even_a_plain_move() {
    let (memory, session) = in_memory(&[("a", "x\n"), ("same", "y\n")], Options::safe());
    let session = session.with_review(|plan| {
        assert_eq!(
            (plan.call_id(), plan.content("a")?.map(|it| it.len())),
            (Some("call_7"), Some(2))
        );
        Ok(plan.amend("b", "X\n")?.amend("same", "Y\n")?)
    });
    let input = patch("*** Update File: a\n*** Move to: b\n*** Update File: same\n y\n");
    let reply =
        session.handle(&json!({"type": "custom_tool_call", "call_id": "call_7", "input": input}));
    assert!(reply.result.unwrap().to_string().contains("-x\n+X"));
    assert_eq!([text(&memory, "b"), text(&memory, "same")], ["X\n", "Y\n"]);
}

#[test]
fn an_amendment_is_never_lost_to_a_later_choice_and_no_other_plan_is_taken() {
    let (memory, session) = in_memory(&[("a", "1\n2\n")], Options::safe());
    let plan = session.plan(&patch("*** Update File: a\n-1\n@@\n-2\n")).unwrap();
    assert_eq!(code(plan.amend("a", "3\n").unwrap().only([("a", 1)]).unwrap_err()), "bad_choice");
    let session = session.with_review(move |_| Ok(plan.clone()));
    assert_eq!(code(session.apply(&patch("*** Add File: b\n")).unwrap_err()), "bad_choice");
    assert_eq!(memory.files().len(), 1);
}

#[test]
fn a_models_undo_is_reviewed_and_a_view_is_not() {
    let (memory, session) = in_memory(&[], Options::safe());
    session.apply_parsed(&v4a::write("a", "1\n")).unwrap();
    let session = session.with_review(|_| Err(Rejection::new("frozen")));
    let call = |command| json!({"type": "tool_use", "id": "c", "input": {"command": command, "path": "a"}});
    assert_eq!(code(session.handle(&call("undo_edit")).result.unwrap_err()), "not_approved");
    assert!(session.handle(&call("view")).result.is_ok());
    assert_eq!(text(&memory, "a"), "1\n");
}

#[test]
fn each_preview_of_json_arguments_can_be_planned() {
    let (_, session) = in_memory(&[("a", "one\ntwo\nthree\n"), ("old", "")], Options::safe());
    let whole = patch(
        "*** Update File: a\n@@\n one\n-two\n+\"2\" \\ 😀\n@@\n-three\n*** Delete File: old\n*** Add File: b\n+é\n",
    );
    let escaped = json!(whole).to_string().replace('😀', "\\ud83d\\ude00");
    let arguments = format!(
        r#"{{"why": "input", "more": {{"input": "x"}}, "input": {escaped}, "patch": "y"}}"#
    );
    for size in 1..16 {
        let (mut progress, mut diffs) = (Progress::new(&Options::safe()), Vec::new());
        for delta in Vec::from_iter(arguments.chars()).chunks(size) {
            progress.push_json(&String::from_iter(delta));
            let so_far = Some(progress.patch()).filter(|it| !it.ops.is_empty());
            diffs.extend(so_far.map(|it| session.plan_parsed(&it).unwrap().diff()));
        }
        diffs.dedup();
        assert!(diffs.len() > 3 && diffs.last() == Some(&session.plan(&whole).unwrap().diff()));
        assert_eq!(progress.finish().unwrap(), v4a::parse(&whole, &Options::safe()).unwrap());
    }
}

#[test]
fn a_requests_amendment_keeps_the_format_and_finds_its_file_in_a_chain_of_renames() {
    let (memory, session) = in_memory(&[("a", "\u{feff}1\r\n"), ("b", "2\n")], Options::safe());
    let rename = |from, to| {
        format!(
            "diff --git a/{from} b/{to}\nsimilarity index 100%\nrename from {from}\nrename to {to}\n"
        )
    };
    let input = rename("a", "b") + &rename("b", "c");
    session.handle(
        &json!({"type": "custom_tool_call", "call_id": "1", "input": input, "dry_run": true}),
    );
    let commit = json!({"type": "v4a.commit", "call_id": "1", "amend": {"b": "one\n"}});
    session.handle(&commit).result.unwrap();
    assert_eq!([text(&memory, "b"), text(&memory, "c")], ["\u{feff}one\r\n", "2\n"]);
}

#[test]
fn a_rejected_dry_run_cannot_be_committed() {
    let (_, session) = in_memory(&[], Options::safe());
    let input = patch("*** Add File: a\n+1\n");
    session.handle(
        &json!({"type": "custom_tool_call", "call_id": "1", "input": input, "dry_run": true}),
    );
    session.handle(&json!({"type": "v4a.commit", "call_id": "1", "reject": "no"}));
    let again = session.handle(&json!({"type": "v4a.commit", "call_id": "1"}));
    assert_eq!(code(again.result.unwrap_err()), "unknown_plan");
}

#[test]
fn a_move_in_place_of_a_deleted_file_needs_that_file_to_be_read() {
    let (_, session) = in_memory(&[("a", "1\n"), ("b", "2\n")], Options::safe());
    let session = session.guarding_reads();
    let input = patch("*** Delete File: b\n*** Update File: a\n*** Move to: b\n");
    assert_eq!(code(session.apply(&input).unwrap_err()), "not_read");
    session.mark_read("b").unwrap();
    session.apply(&input).unwrap();
}

#[test]
fn a_refused_undo_names_the_file_and_gives_advice_that_can_work() {
    let scratch = tempfile::tempdir().unwrap();
    let session = v4a::Session::open(&scratch).unwrap();
    let edit_outside = |text| std::fs::write(scratch.path().join("a"), text).unwrap();
    edit_outside("1\n2\n3\n");
    let turn = session.checkpoint();
    session.apply(&patch("*** Update File: a\n-1\n+one\n")).unwrap();
    edit_outside("one\n2\n3\n4\n");
    let call =
        json!({"type": "tool_use", "id": "c", "input": {"command": "undo_edit", "path": "a"}});
    let told = session.handle(&call).result.unwrap_err().to_string();
    assert!(told.contains("Edit the file instead"), "{told}");
    session.apply(&patch("*** Update File: a\n-one\n+I\n")).unwrap();
    let told = session.undo_with(v4a::Undo::to(turn)).unwrap_err().to_string();
    assert!(told.contains("\na: ") && told.contains("with merge"), "{told}");
}
