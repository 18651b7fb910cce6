//! The library's parts, in process.

use std::hint::black_box;

use criterion::{BatchSize, Criterion};
use v4a::{Options, apply_diff, apply_in_memory};
use v4a_benches::Workload;
use v4a_matcher::{MatchOptions, place};
use v4a_parser::{FileOp, ParseOptions, Stream, parse};

const LARGE: usize = 1_000_000;

fn parsing(criterion: &mut Criterion) {
    let options = ParseOptions::repairing();
    for hunks in [2, 500, 5_000] {
        let patch = Workload::spread(200 * hunks, hunks).patch();
        criterion.bench_function(&format!("parse/{hunks}_hunks"), |bencher| {
            bencher.iter(|| parse(black_box(&patch), &options).unwrap());
        });
        let pieces: Vec<_> =
            (0..patch.len()).step_by(4).map(|at| &patch[at..patch.len().min(at + 4)]).collect();
        criterion.bench_function(&format!("stream_4_bytes/{hunks}_hunks"), |bencher| {
            bencher.iter(|| {
                let mut stream = Stream::new(options.clone());
                pieces.iter().for_each(|piece| _ = stream.push(piece));
                stream.finish().unwrap()
            });
        });
    }
}

fn matching(criterion: &mut Criterion) {
    let (first, unique) = (MatchOptions::first_match(), MatchOptions::unique());
    let (one, many) = (Workload::spread(LARGE, 1), Workload::spread(LARGE, 5_000));
    let cases = [
        ("exact", one.clone(), &first),
        ("trailing_whitespace", one.clone().quoting(";", "; "), &first),
        ("whitespace", one.clone().quoting("  let", "let"), &first),
        ("typographic", one.clone().quoting("\"", "”"), &first),
        ("miss", one.clone().missing(), &first),
        ("miss_diagnosed", one.clone().missing(), &unique),
        ("ambiguity_check", one, &unique),
        ("5000_hunks", many.clone(), &first),
        ("ambiguity_check_5000_hunks", many, &unique),
        ("repetitive", Workload::repetitive(200_000, 2_000), &unique),
    ];
    for (name, workload, options) in cases {
        let (text, file) = (workload.patch(), &workload.before["file"]);
        let patch = parse(&text, &ParseOptions::strict()).unwrap();
        let FileOp::Update { hunks, .. } = &patch.ops[0] else { panic!("{name} is not an update") };
        let result =
            place(file, hunks, options).map_or_else(|_| file.clone(), |placed| placed.apply(file));
        assert!(result == workload.after["file"], "{name} gives a wrong result");
        criterion.bench_function(&format!("match/{name}"), |bencher| {
            bencher.iter(|| place(black_box(file), hunks, options));
        });
    }
}

fn typical(criterion: &mut Criterion) {
    let workload = Workload::spread(400, 2);
    let patch = workload.patch();
    criterion.bench_function("typical/apply_in_memory", |bencher| {
        let apply = |mut files| apply_in_memory(&patch, &mut files).unwrap();
        bencher.iter_batched(|| workload.before.clone(), apply, BatchSize::PerIteration);
    });
    let text = std::str::from_utf8(&workload.before["file"]).unwrap();
    let hunks = &patch[patch.find("@@").unwrap()..];
    criterion.bench_function("typical/apply_diff", |bencher| {
        bencher.iter(|| apply_diff(text, hunks).unwrap())
    });
    let (script, options) =
        (format!("cd src && apply_patch <<'EOF'\n{patch}EOF\n"), Options::safe());
    criterion.bench_function("typical/detect", |bencher| {
        bencher.iter(|| v4a::detect(&["bash", "-lc", &script], &options).unwrap().unwrap());
    });
    for (name, workload) in
        [("typical/diff", workload.clone()), ("diff_100000_lines", Workload::spread(100_000, 500))]
    {
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| v4a::diff(&workload.before, &workload.after).unwrap());
        });
    }
}

fn main() {
    let second = std::time::Duration::from_secs(1);
    let criterion =
        Criterion::default().sample_size(20).warm_up_time(second / 4).measurement_time(second);
    let mut criterion = criterion.configure_from_args();
    parsing(&mut criterion);
    matching(&mut criterion);
    typical(&mut criterion);
    criterion.final_summary();
}
