//! Properties of the parser, on texts made of the format's own lines and near misses.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use v4a_parser::{
    Author, FileOp, Hunk, Line, LineKind, ParseErrorKind, ParseOptions, Patch, Stream,
};
use v4a_parser::{parse, parse_body};

const LINES: &[&str] = &[
    "*** Update File: f",
    "*** Update File: g ",
    "*** Add File: é",
    " *** Delete File: d",
    "*** Move to: m",
    "*** Environment ID: e",
    "*** End of File",
    "*** Begin Patch",
    "*** End Patch",
    " *** End Patch",
    "*** End Patch ***",
    "@@",
    "@@ h",
    "@@h",
    "+a",
    "+a",
    "+\r\r\r",
    "-b\r",
    " c",
    "",
    "EOF",
    "prose",
];

fn text() -> impl Strategy<Value = String> {
    let body = prop::collection::vec(prop::sample::select(LINES), 0..6);
    let before = prop::sample::select(&["", "", "\n", "<<'EOF'\n", "```\n"][..]);
    let first = prop::sample::select(&LINES[..4]);
    let after = prop::sample::select(&["", "\n", "\nEOF\n", "\n```"][..]);
    (before, first, body, after).prop_map(|(before, first, body, after)| {
        format!("{before}*** Begin Patch\n{first}\n{}\n*** End Patch{after}", body.join("\n"))
    })
}

fn options() -> impl Strategy<Value = ParseOptions> {
    let presets = vec![ParseOptions::strict(), ParseOptions::lenient(), ParseOptions::repairing()];
    prop::sample::select(presets)
}

fn op() -> impl Strategy<Value = FileOp<'static>> {
    let path = || "[a-z é*@+]{0,4}[a-z]";
    let text = || prop_oneof!["[a-c \t\r*@+é-]{0,5}", Just("*** End Patch".to_owned())];
    let kind = prop::sample::select(&[LineKind::Context, LineKind::Removed, LineKind::Added][..]);
    let line = (kind, text()).prop_map(|(kind, text)| Line { kind, text: text.into() });
    let hunk =
        (prop::collection::vec(path(), 0..3), prop::collection::vec(line, 1..5), any::<bool>())
            .prop_map(|(headers, lines, end_of_file)| {
                let mut hunk = Hunk::new(lines);
                hunk.headers = headers.into_iter().map(Into::into).collect();
                hunk.end_of_file = end_of_file;
                hunk
            });
    prop_oneof![
        path().prop_map(FileOp::delete),
        (path(), prop::collection::vec(text(), 0..4)).prop_map(|(path, lines)| FileOp::Add {
            is_executable: false,
            author: Author::Model,
            path: path.into(),
            content: lines.iter().map(|line| format!("{line}\n")).collect(),
        }),
        (path(), prop::option::of(path()), prop::collection::vec(hunk, 0..3))
            .prop_filter("an update does something", |(_, to, hunks)| {
                to.is_some() || !hunks.is_empty()
            })
            .prop_map(|(path, to, hunks)| FileOp::Update {
                author: Author::Model,
                path: path.into(),
                move_to: to.map(Into::into),
                hunks,
            }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_split_streams_to_the_one_piece_result(
        text in text(),
        options in options(),
        sizes in prop::collection::vec(1..24usize, 1..8),
    ) {
        let mut stream = Stream::new(options.clone());
        let mut yielded = Vec::new();
        let mut rest = text.as_str();
        for size in sizes.iter().cycle() {
            let (piece, after) = rest.split_at(rest.ceil_char_boundary(*size));
            yielded.extend_from_slice(stream.push(piece));
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
        let whole = parse(&text, &options);
        if let Ok(patch) = &whole {
            prop_assert!(patch.ops.starts_with(&yielded) && patch.ops.len() <= yielded.len() + 1);
        }
        prop_assert_eq!(stream.finish(), whole);
    }

    #[test]
    fn print_then_parse_is_the_identity(
        ops in prop::collection::vec(op(), 0..4),
        id in prop::option::of("[a-z]{1,3}"),
        options in options(),
    ) {
        let mut patch = Patch::new(ops);
        patch.environment_id = id.map(Into::into);
        let text = patch.to_string();
        prop_assert_eq!(parse(&text, &options), Ok(patch));
    }

    #[test]
    fn a_body_never_holds_a_second_operation(
        lines in prop::collection::vec(prop::sample::select(LINES), 0..6),
        add in any::<bool>(),
        options in options(),
    ) {
        let op = if add {
            FileOp::add("only")
        } else {
            FileOp::update("only", None)
        };
        if let Ok(patch) = parse_body(op, &lines.join("\n"), &options) {
            let paths: Vec<_> = patch.ops.iter().map(|op| (op.path(), op.move_to())).collect();
            prop_assert_eq!(paths, [("only", None)]);
        }
    }
}

#[test]
fn strict_refuses_the_heredoc_that_lenient_unwraps() {
    let text = "<<EOF\n*** Begin Patch\n*** Delete File: f\n*** End Patch\nEOF\n";
    assert_eq!(parse(text, &ParseOptions::lenient()).unwrap().ops.len(), 1);
    let error = parse(text, &ParseOptions::strict()).unwrap_err();
    assert_eq!(error.kind, ParseErrorKind::MissingBegin);
}

#[test]
fn limits_hold_in_one_piece_and_streamed() {
    let text = "*** Begin Patch\n*** Delete File: f\n*** Delete File: g\n*** End Patch\n";
    let (mut small, mut few) = (ParseOptions::strict(), ParseOptions::strict());
    small.max_bytes = text.len() - 1;
    few.max_operations = 1;
    for (options, kind) in [
        (small, ParseErrorKind::TooLarge { limit: text.len() - 1 }),
        (few, ParseErrorKind::TooManyOperations { limit: 1 }),
    ] {
        assert_eq!(parse(text, &options).unwrap_err().kind, kind);
        let mut stream = Stream::new(options);
        stream.push(text);
        assert_eq!(stream.finish().unwrap_err().kind, kind);
    }
}
