//! What each option adds to the first match that Codex takes.

use v4a_matcher::{Encoding, HunkErrorKind, MatchError, MatchOptions, place};
use v4a_parser::{FileOp, ParseOptions, parse_body};

const FILE: &str = "def send(message):\n    link = pool.acquire()\n\n    link.set_timeout(30)\n    link.write(message)\n";

fn apply(file: &[u8], body: &str, options: &MatchOptions) -> Result<Vec<u8>, MatchError> {
    let op = FileOp::update("f", None);
    let patch = parse_body(op, body, &ParseOptions::strict()).unwrap();
    let FileOp::Update { hunks, .. } = &patch.ops[0] else { unreachable!() };
    Ok(place(file, hunks, options)?.apply(file))
}

/// The result with every option on, and after `turn_off`.
fn on_and_off(file: &str, body: &str, turn_off: fn(&mut MatchOptions)) -> [Option<String>; 2] {
    let mut off = MatchOptions::unique();
    turn_off(&mut off);
    [MatchOptions::unique(), off].map(|options| {
        apply(file.as_bytes(), body, &options).ok().map(|bytes| String::from_utf8(bytes).unwrap())
    })
}

fn assert_needs(body: &str, turn_off: fn(&mut MatchOptions)) {
    let removed = FILE.replace("    link.write(message)\n", "");
    assert_eq!(on_and_off(FILE, body, turn_off), [Some(removed), None], "{body}");
}

fn first_match(options: &mut MatchOptions) {
    *options = MatchOptions::first_match();
}

fn text(text: &str) -> Option<String> {
    Some(text.into())
}

#[test]
fn unique() {
    assert_eq!(on_and_off("x\ny\nx\n", "-x\n", first_match), [None, text("y\nx\n")]);
}

#[test]
fn numbered_headers() {
    assert_needs("@@ -5,1 +4,0 @@\n-    link.write(message)\n", first_match);
}

#[test]
fn reorder() {
    assert_needs("-    link.write(message)\n@@\n def send(message):\n", first_match);
}

#[test]
fn reindent() {
    let results = on_and_off("  a\n  b\n", " a\n-b\n+c\n", first_match);
    assert_eq!(results, [text("  a\n  c\n"), text("  a\nc\n")]);
}

#[test]
fn blank_lines() {
    let body = "     link = pool.acquire()\n     link.set_timeout(30)\n-    link.write(message)\n";
    assert_needs(body, first_match);
}

#[test]
fn misquoted_context() {
    let skipping = "def send(message):\n     link.set_timeout(30)";
    for context in [skipping, "    link.set_timeout( 30 )", "    link = pool.acquire()\n     ..."] {
        assert_needs(&format!(" {context}\n-    link.write(message)\n"), |it| {
            it.misquoted_context = false
        });
    }
}

#[test]
fn already_applied() {
    let results = on_and_off("a\nb\n", " a\n+b\n", first_match);
    assert_eq!(results, [None, text("a\nb\nb\n")]);
}

#[test]
fn composed_characters() {
    assert_eq!(on_and_off("é\n", "-e\u{301}\n", first_match), [text(""), None]);
}

#[test]
fn keep_missing_newline() {
    assert_eq!(on_and_off("a", "-a\n+b\n", first_match), [text("b"), text("b\n")]);
}

#[test]
fn local_line_endings() {
    let results = on_and_off("a\nb\r\n", "-b\n+c\n", first_match);
    assert_eq!(results, [text("a\nc\r\n"), text("a\nc\n")]);
}

#[test]
fn diagnose() {
    for options in [MatchOptions::unique(), MatchOptions::first_match()] {
        let Err(MatchError::Hunks(errors)) =
            apply(FILE.as_bytes(), "-    link.write(text)\n", &options)
        else {
            panic!("the hunk was placed");
        };
        assert!(matches!(errors[0].kind, HunkErrorKind::NotFound(_)));
        let line = errors[0].difference.as_ref().and_then(|it| Some(it.found.as_ref()?.number));
        assert_eq!(line, options.unique.then_some(5));
        assert_eq!(errors[0].nearest.is_empty(), !options.unique);
    }
}

#[test]
fn encoding() {
    let mut options = MatchOptions::unique();
    assert_eq!(apply(b"\xe9\n", "-é\n+è\n", &options), Err(MatchError::NotUtf8));
    options.encoding = Encoding::for_label("latin1");
    assert_eq!(apply(b"\xe9\n", "-é\n+è\n", &options).unwrap(), b"\xe8\n");
}
