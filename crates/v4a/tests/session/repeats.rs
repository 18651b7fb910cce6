//! An edit that is sent twice does no harm, and neither does an argument that is not known.

use fastrand::Rng;
use serde_json::{Value, json};
use v4a::{Encoding, Memory, Options, Session, Workspace};

use crate::patch;

/// Each line occurs once, except that it may have a twin at another depth.
fn random_lines(rng: &mut Rng) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for number in 0..rng.usize(4..12) {
        let indentation = "    ".repeat(rng.usize(..3));
        lines.push(format!("{indentation}step_{number}(a &amp;amp; b);"));
        if rng.usize(..4) == 0 {
            lines.push(format!("\t{indentation}step_{number}(a &amp;amp; b);"));
        }
    }
    lines
}

fn saved(text: &str, rng: &mut Rng) -> Vec<u8> {
    match rng.usize(..4) {
        0 => text.into(),
        1 => text.replace('\n', "\r\n").into(),
        2 => format!("\u{feff}{text}").into(),
        _ => Encoding::for_label("utf-16le").unwrap().encode_file(text).unwrap(),
    }
}

/// The arguments of an edit of any kind, at one line of the file `f`.
fn random_edit(lines: &[String], rng: &mut Rng) -> Value {
    let at = rng.usize(1..lines.len());
    let (above, line) = (&lines[at - 1], &lines[at]);
    let added = line.replace("step", "new");
    let replace = |old: &str, new: &str| json!({"path": "f", "old_string": old, "new_string": new});
    let update = |hunk: String| json!({"input": patch(&format!("*** Update File: f\n{hunk}"))});
    let rewritten = lines.join("\n").replace(line, &added) + "\n";
    match rng.usize(..11) {
        0 => replace(line, &added),
        1 => replace(line, &format!("{line}\n{added}")),
        2 => replace(line, &format!("{added}\n{line}")),
        3 => {
            // The old text starts at the start of a line, or inside one.
            let kept = if rng.bool() { above } else { above.split_once('_').unwrap().1 };
            replace(&format!("{kept}\n{line}"), kept)
        }
        4 => json!({"path": "f", "old_string": "(a", "new_string": "(a, c", "replace_all": true}),
        5 => {
            json!({"path": "f", "edits": [{"oldText": line, "newText": format!("{line} // why")}]})
        }
        6 => json!({"path": "f", "content": rewritten}),
        7 => json!({"command": "insert", "path": "f", "insert_line": at, "insert_text": added}),
        8 => update(format!(" {above}\n+{added}\n {line}\n")),
        9 => update(format!(" {above}\n-{line}\n")),
        _ => {
            let added_lines: String = rewritten.lines().map(|line| format!("+{line}\n")).collect();
            json!({"input": patch(&format!("*** Delete File: f\n*** Add File: f\n{added_lines}"))})
        }
    }
}

/// Sends a call to a new session. The result is the file afterwards, unless the call is refused.
fn send(file: &[u8], arguments: &Value) -> Option<Vec<u8>> {
    let memory = Memory::from_files([("f", file.to_vec())]).unwrap();
    let session = Session::new(Workspace::with_file_system(memory.clone(), Options::safe()));
    let reply = session.handle(&json!({"type": "tool_use", "id": "c", "input": arguments}));
    let after = memory.files()["f"].bytes().to_vec();
    assert_eq!(memory.files().len(), 1);
    assert!(reply.result.is_ok() || after == file, "{arguments}");
    reply.result.is_ok().then_some(after)
}

/// A file and an edit of it.
fn random_case(rng: &mut Rng) -> (Vec<u8>, Value) {
    let lines = random_lines(rng);
    (saved(&(lines.join("\n") + "\n"), rng), random_edit(&lines, rng))
}

#[test]
fn a_second_try_changes_nothing() {
    let mut applied = 0;
    for seed in 0..1500 {
        let (file, edit) = random_case(&mut Rng::with_seed(seed));
        let Some(once) = send(&file, &edit) else { continue };
        let twice = send(&once, &edit).unwrap_or_else(|| once.clone());
        let shown = String::from_utf8_lossy(&twice);
        assert!(twice == once, "seed {seed}: {edit}\n{shown}");
        applied += 1;
    }
    assert!(applied > 1000, "{applied}");
}

#[test]
fn an_unknown_argument_gives_the_same_file_or_a_refusal() {
    const NAMES: [&str; 12] = [
        "start_line",
        "end_line",
        "line",
        "offset",
        "position",
        "after",
        "regex",
        "section",
        "keep_rest",
        "description",
        "line_count",
        "x",
    ];
    let values =
        [json!(2), json!(0), json!(true), json!(false), json!("end"), json!([1, 2]), json!(null)];
    let mut refused = 0;
    for seed in 0..1500 {
        let rng = &mut Rng::with_seed(seed);
        let (file, edit) = random_case(rng);
        let (name, value) = (NAMES[rng.usize(..NAMES.len())], &values[rng.usize(..values.len())]);
        let mut extended = edit.clone();
        extended[name] = value.clone();
        let result = send(&file, &extended);
        assert!(result.is_none() || result == send(&file, &edit), "seed {seed}: {extended}");

        // Any such argument may say that the content is only a part of the file.
        let is_harmless = value.is_null() || ["description", "line_count"].contains(&name);
        assert!(result.is_none() || is_harmless || edit["content"].is_null(), "{extended}");
        refused += usize::from(result.is_none());
    }
    assert!((600..1400).contains(&refused), "{refused}");
}
