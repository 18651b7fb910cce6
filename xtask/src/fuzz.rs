//! Mutates the corpus's patches, and checks what must hold for any text at all.

use std::collections::BTreeMap;
use std::panic::catch_unwind;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use fastrand::Rng;
use v4a::{Options, Progress};
use v4a_conformance::{Corpus, Entry};
use v4a_parser::{self as parser, FileOp, Patch};

use crate::tools;

const TOKENS: [&str; 24] = [
    "",
    " ",
    "+",
    "-",
    "--- ",
    "+++ ",
    "@@",
    "\\",
    "\r",
    "\t",
    "\"",
    "`",
    "```",
    "*",
    "/",
    "é",
    "Ã",
    "\u{feff}",
    "\\n+",
    "&amp;",
    "</",
    "a/",
    "0",
    "99999999999999999999",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many texts to try
    #[arg(long, default_value_t = 500_000)]
    cases: usize,
    /// Chooses the texts
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

type Files = BTreeMap<String, Vec<u8>>;

pub(crate) fn run(Args { cases, seed }: Args) -> Result<()> {
    let samples = samples()?;
    let (diffs, others): (Vec<_>, Vec<_>) =
        samples.iter().partition(|(text, _)| text.contains("\n+++ "));
    let parsed = tools::in_parallel(cases, |case| {
        let rng = &mut Rng::with_seed(seed << 32 | case as u64);
        let mut sample =
            || *rng.choice(if case % 2 == 0 { &diffs } else { &others }).expect("a sample");
        let ((text, files), (donor, _)) = (sample(), sample());
        let (text, rng) = (mutated(text, donor, rng), rng.get_seed());
        let checked = catch_unwind(|| check(&text, files, &mut Rng::with_seed(rng)));
        checked
            .unwrap_or_else(|_| Err(anyhow!("it panicked")))
            .with_context(|| format!("case {case}: {text:?}"))
    })?;
    let parsed = parsed.into_iter().filter(|parsed| *parsed).count();
    ensure!(
        parsed > cases / 10 && parsed < cases,
        "{parsed} of {cases} texts parse, which tests too little"
    );
    println!("{cases} texts, of which {parsed} parse under safe: no panic and no disagreement.");
    Ok(())
}

/// Each scenario's patch, with its regular files.
fn samples() -> Result<Vec<(String, Files)>> {
    let corpus = Corpus::load(&tools::workspace_root().join("scenarios"))?;
    let sample = |scenario: &v4a_conformance::Scenario| {
        let stage = scenario.stage(Path::new("/sandbox"));
        let file = |(path, entry): (&Path, &Entry)| match entry {
            Entry::File { content, .. } => {
                Some((path.strip_prefix("root").ok()?.to_str()?.to_owned(), content.clone()))
            }
            _ => None,
        };
        (
            String::from_utf8_lossy(&stage.patch()).into_owned(),
            stage.input().iter().filter_map(file).collect(),
        )
    };
    Ok(corpus.scenarios().iter().map(sample).filter(|(text, _)| text.len() < 2000).collect())
}

fn mutated(text: &str, donor: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<_> = text.split('\n').map(str::to_owned).collect();
    let donor: Vec<_> = donor.split('\n').collect();
    for _ in 0..rng.usize(1..=3) {
        let (at, other) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
        let within = lines[at].floor_char_boundary(rng.usize(..=lines[at].len()));
        let token = TOKENS[rng.usize(..TOKENS.len())];
        match rng.u8(..8) {
            0 if lines.len() > 1 => drop(lines.remove(at)),
            1 => lines.swap(at, other),
            2 => lines[at].insert_str(0, token),
            3 => lines[at].insert_str(within, token),
            4 => lines[at].truncate(within),
            5 => drop(lines[at].drain(..within)),
            6 => lines.truncate(at + 1),
            _ => {
                let run = donor.iter().skip(rng.usize(..donor.len())).take(rng.usize(1..6));
                lines.splice(at..at, run.map(|line| (*line).to_owned()));
            }
        }
    }
    lines.join("\n")
}

/// Returns whether the text parses under `safe`.
fn check(text: &str, files: &Files, rng: &mut Rng) -> Result<bool> {
    let safe = Options::safe();
    for options in [&safe, &Options::codex()] {
        let whole = parser::parse(text, &options.parse);
        let mut stream = parser::Stream::new(options.parse.clone());
        let mut progress = Progress::new(options);
        let mut rest = text;
        let mut yielded = Vec::new();
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(rest.ceil_char_boundary(rng.usize(1..40)));
            progress.push(piece);
            stream.push(piece);
            yielded.extend_from_slice(&stream.completed()[yielded.len()..]);
            rest = after;
        }
        ensure!(stream.finish() == whole, "the stream and the whole text differ");
        ensure!(progress.finish().ok() == whole.clone().ok(), "a preview changes the patch");
        let Ok(patch) = whole else { continue };
        ensure!(patch.ops.starts_with(&yielded), "an operation changed after the stream gave it");
        check_printing(&patch, options)?;
    }
    for op in [FileOp::add("f"), FileOp::update("f", None)] {
        let ops = parser::parse_body(op, text, &safe.parse).map_or(Vec::new(), |patch| patch.ops);
        ensure!(
            ops.len() < 2 && ops.iter().all(|op| (op.path(), op.move_to()) == ("f", None)),
            "a body reaches another file"
        );
    }
    let mut after = files.clone();
    if let Err(error) = v4a::apply_in_memory(text, &mut after) {
        ensure!(
            after == *files && !error.to_json().errors.is_empty(),
            "a refusal changed files, or has no cause"
        );
    }
    Ok(parser::parse(text, &safe.parse).is_ok())
}

/// A conversion must say what its source does. The format cannot say two things: a path that no
/// marker's line can hold, and changed lines that are git's header, for their own file or above `@@`.
fn check_printing(patch: &Patch<'_>, options: &Options) -> Result<()> {
    let is_printable =
        |path: &str| !path.is_empty() && path.trim() == path && !path.contains(char::is_control);
    let printed = patch.to_string();
    let names_a_file = |line: &str| {
        let is_named = |op: &FileOp<'_>| {
            let path = op.path().trim_start_matches("./");
            // git quotes a name that is not ASCII, with its bytes in octal.
            let quoted = path.bytes().map(|byte| match byte {
                ..0x80 => char::from(byte).to_string(),
                _ => format!("\\{byte:o}"),
            });
            line.contains(path) || line.contains(&quoted.collect::<String>())
        };
        line.contains("dev/null") || patch.ops.iter().any(is_named)
    };
    let has_header = printed
        .lines()
        .any(|line| (line.starts_with("--- ") || line.starts_with("+++ ")) && names_a_file(line));
    let lines: Vec<_> = printed.lines().collect();
    let opens_a_file = lines.windows(3).any(|lines| {
        lines.iter().zip(["--- ", "+++ ", "@@"]).all(|(line, start)| line.starts_with(start))
    });
    if !has_header
        && !opens_a_file
        && patch
            .ops
            .iter()
            .flat_map(|op| op.move_to().into_iter().chain([op.path()]))
            .all(is_printable)
    {
        let again =
            parser::parse(&printed, &options.parse).context("its printed form does not parse")?;
        ensure!(again.has_same_ops(patch), "its printed form differs: {printed:?}");
    }
    Ok(())
}

#[test]
fn a_short_run_finds_nothing() {
    run(Args { cases: 6000, seed: 1 }).unwrap();
}
