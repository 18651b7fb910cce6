//! String replacements, whole files and views.

use fastrand::Rng;
use serde_json::json;
use v4a::{Encoding, Memory, Occurrences, Options, Session, Workspace, apply_replace};

use crate::{code, in_memory, text};

fn random_text(rng: &mut Rng, pieces: usize) -> String {
    const PIECES: [&str; 10] = ["a", "b", "ab", " ", "\t", "\n", "\n", "é", "😀", "@@"];
    (0..rng.usize(..pieces)).map(|_| PIECES[rng.usize(..PIECES.len())]).collect()
}

#[test]
fn where_the_old_text_occurs_once_the_result_is_a_plain_replacement() {
    let formats: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            Encoding::for_label("utf-16be")
                .unwrap()
                .encode_file(&text.replace('\n', "\r\n"))
                .unwrap()
        },
    ];
    let mut single = 0;
    for seed in 0..8000 {
        let rng = &mut Rng::with_seed(seed);
        let [above, old, below, new] = [12, 6, 12, 6].map(|pieces| random_text(rng, pieces));
        let file = format!("{above}{old}\n{below}");
        let places = file.char_indices().filter(|(at, _)| file[*at..].starts_with(&old)).count();
        // The rules for a repeated edit and for indentation have tests of their own.
        let may_be_repeat = new.contains(&old) && file.contains(&new);
        let may_change_depth = old.contains('\n') || new.contains('\n');
        let is_indented = file.lines().any(|line| line.starts_with([' ', '\t']));
        if old.is_empty() || may_be_repeat || may_change_depth && is_indented {
            continue;
        }
        assert_eq!(
            apply_replace(&file, &old, &new, Occurrences::All).unwrap(),
            file.replace(&old, &new),
            "seed {seed}"
        );
        let saved = formats[rng.usize(..formats.len())];
        let memory = Memory::from_files([("f", saved(&file))]).unwrap();
        let session = Session::new(Workspace::with_file_system(memory.clone(), Options::safe()));
        let result = session.apply_parsed(&v4a::replace("f", &old, &new, Occurrences::ONE));
        let expected = if places == 1 { file.replace(&old, &new) } else { file };
        assert_eq!(result.err().map(code), (places > 1).then_some("ambiguous"), "seed {seed}");
        assert_eq!(*memory.files()["f"].bytes(), saved(&expected), "seed {seed}");
        single += usize::from(places == 1);
    }
    assert!(single > 1500, "{single}");
}

#[test]
fn lines_that_stay_keep_their_own_endings() {
    let replaced = apply_replace("a\r\nb\nc\r\n", "a\nb\nc", "a\nb\nC\nD", Occurrences::ONE);
    assert_eq!(replaced.unwrap(), "a\r\nb\nC\r\nD\r\n");
    assert_eq!(apply_replace("a\rb\r", "a\nb", "c\nd", Occurrences::ONE).unwrap(), "c\rd\r");
    assert_eq!(apply_replace("a\r\nb\r\n", "\r\n", "\n", Occurrences::All).unwrap(), "a\nb\n");
}

#[test]
fn an_error_shows_the_wrong_line_and_not_the_part_of_one() {
    let file = "total = sum(first_value,\n    second_value,\n    third_value) + 1\n";
    let error = apply_replace(
        file,
        "first_value,\n    secnd_value,\n    third_value)",
        "",
        Occurrences::ONE,
    );
    assert_eq!(
        error.unwrap_err().to_json().errors[0].expected.as_deref(),
        Some("    secnd_value,")
    );
}

#[test]
fn edits_fall_together_under_codex_too() {
    let (memory, session) = in_memory(&[("a", "1\n")], Options::codex());
    let edits = [v4a::write("a", "2\n"), v4a::replace("a", "3", "4", Occurrences::ONE)];
    assert_eq!(code(session.apply_parsed(&edits.into_iter().collect()).unwrap_err()), "not_found");
    assert_eq!(text(&memory, "a"), "1\n");
}

#[test]
fn a_file_in_an_unknown_encoding_is_not_converted_unasked() {
    let memory = Memory::from_files([("f", b"caf\xe9 = 1\n".to_vec())]).unwrap();
    let session = Session::new(Workspace::with_file_system(memory.clone(), Options::safe()));
    for edit in [v4a::write("f", "thé = 1\n"), v4a::replace("f", "1", "é", Occurrences::ONE)] {
        assert_eq!(code(session.apply_parsed(&edit).unwrap_err()), "encoding");
    }
    session.apply_parsed(&v4a::replace("f", "1", "2", Occurrences::ONE)).unwrap();
    assert_eq!(*memory.files()["f"].bytes(), *b"caf\xe9 = 2\n");
}

#[test]
fn a_view_is_bounded() {
    let (many, long) = ("line\n".repeat(5000), "é".repeat(100_000));
    let names: Vec<_> = (0..600).map(|number| format!("d/{number}")).collect();
    let mut files = vec![("many", &*many), ("long", &long), (".hidden", ""), ("e/f/deep", "")];
    files.extend(names.iter().map(|name| (&**name, "")));
    let (_, session) = in_memory(&files, Options::safe());
    let view = |path| {
        let call =
            json!({"type": "tool_use", "id": "c", "input": {"command": "view", "path": path}});
        session.handle(&call).result.unwrap().to_string()
    };
    assert!(view("many").ends_with("  2000\tline\n[Output truncated: the file has 5000 lines. View it from line 2001 for more]\n"));
    assert!(view("long").len() < 2100 && view("long").contains("truncated"));
    let listing = view(".");
    assert!(
        listing.lines().count() == 502
            && listing.contains("\nd/\nd/0\n")
            && !listing.contains(".hidden"),
        "{listing}"
    );
    assert!(view("e").ends_with("\nf/\nf/deep\n"));
}

#[test]
fn a_call_that_would_lose_text_unawares_is_refused() {
    let old = b"{\"caf\xe9\": 1}\n";
    let memory = Memory::from_files([("a", &old[..])]).unwrap();
    let session = Session::new(Workspace::with_file_system(memory.clone(), Options::safe()));
    for input in [
        json!({"path": "a", "content": "{\"caf\u{fffd}\": 1}\n"}),
        json!({"path": "a", "content": "{\"cafè\": 1}\n"}),
        json!({"path": "a", "content": "b\n", "append": true}),
        json!({"path": "a", "content": "b\n", "mode": "append"}),
        json!({"command": "str_replace", "path": "a", "old_str": "1", "new": "2"}),
    ] {
        let reply = session.handle(&json!({"type": "tool_use", "id": "c", "input": input}));
        assert!(reply.result.is_err(), "{input}");
    }
    assert_eq!(*memory.files()["a"].bytes(), old[..]);
    assert_eq!(
        code(session.apply_parsed(&v4a::write("a", "{\"café\": 1}\n")).unwrap_err()),
        "encoding"
    );
    let (_, session) = in_memory(&[("a", "{\"café\": 1}\n")], Options::safe());
    let cut = session.apply_parsed(&v4a::write("a", "{\"ca…6 bytes truncated…\n")).unwrap_err();
    assert!(cut.to_string().contains("truncation mark"), "{cut}");
}

#[test]
fn texts_with_crlf_bring_none_into_a_file_without() {
    let replaced = apply_replace("x\ny\nz\n", "x\r\ny", "x\r\nY", Occurrences::ONE).unwrap();
    assert_eq!(replaced, "x\nY\nz\n");
}
