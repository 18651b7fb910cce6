//! Runs the benchmarks: the library's in process, and the program's as a whole process.

mod process;

use std::path::{Path, PathBuf};

use anyhow::Result;
use v4a_benches::{Workload, source};

use self::process::{Cost, Tool, measure};
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Compare the whole process with Codex, GNU patch and cp instead (needs GNU time)
    #[arg(long)]
    peers: bool,
    /// Measure what ten times the input costs, and `v4a call`, instead (needs GNU time)
    #[arg(long)]
    scaling: bool,
    /// Timed runs of each program on each workload; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// Codex's apply_patch [default: install the pinned release from npm]
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// With --peers, also time this v4a, such as the last release's, against ours with --no-sync
    #[arg(long, value_name = "PATH", requires = "peers")]
    earlier: Option<PathBuf>,
    /// Run only the benchmarks whose name contains this
    #[arg(default_value = "")]
    filter: String,
}

const LARGE: usize = 1_000_000;

type Named<F> = (&'static str, F);
type Scaled = fn(usize) -> Workload;

const WORKLOADS: [Named<fn() -> Workload>; 7] = [
    ("typical", || Workload::spread(400, 2)),
    ("large_one_hunk", || Workload::spread(LARGE, 1)),
    ("large_many_hunks", || Workload::spread(LARGE, 5_000)),
    ("large_fuzzy", || Workload::spread(LARGE, 1).quoting("\"", "”")),
    ("large_no_match", || Workload::spread(LARGE, 1).missing()),
    ("repetitive", || Workload::repetitive(200_000, 2_000)),
    ("many_files", || Workload::many_files(2_000)),
];

/// Each takes a factor of 1 or 10. Hunks need lines to go to, so their file grows with them.
const DIMENSIONS: [Named<Scaled>; 11] = [
    ("file size", |factor| Workload::spread(factor * 400_000, 1)),
    ("hunks", |factor| Workload::spread(factor * 80_000, factor * 5_000)),
    ("files", |factor| Workload::many_files(factor * 500)),
    ("patch size", |factor| {
        Workload::default().edit(
            "file",
            &source(factor * 50_000 + 8, 0),
            [factor * 50_000 + 3],
            factor * 50_000,
        )
    }),
    ("line length", |factor| {
        let lines: Vec<_> = source(64, 0).iter().map(|line| line.repeat(factor * 5_000)).collect();
        Workload::default().edit("file", &lines, [35], 3)
    }),
    ("hunks that all fail", |factor| Workload::spread(factor * 80_000, factor * 5_000).missing()),
    ("hunks all out of order", |factor| {
        Workload::spread(factor * 80_000, factor * 5_000).reversed()
    }),
    ("hunks that all need a repair", |factor| {
        Workload::spread(factor * 80_000, factor * 5_000).quoting(" \n", "")
    }),
    ("re-indented hunks among records", |factor| {
        Workload::records(factor * 40_000, factor * 50).shifted()
    }),
    ("hunks that skip a line, among records", |factor| {
        Workload::records(factor * 40_000, factor * 500).quoting("     \"owner\": null,\n", "")
    }),
    ("repetitive file and context", |factor| {
        Workload::repetitive(factor * 400_000, factor * 4_000)
    }),
];

pub(crate) fn run(args: Args) -> Result<()> {
    if !args.peers && !args.scaling {
        return tools::run(tools::cargo().args([
            "bench",
            "--package",
            "v4a-benches",
            "--",
            &args.filter,
        ]));
    }
    let v4a = tools::our_program("v4a")?;
    if args.peers {
        peers(&v4a, &args)?;
    }
    if args.scaling {
        scaling(&v4a, &args)?;
        calls(&v4a)?;
        replacements(&v4a, &args)?;
    }
    Ok(())
}

fn peers(v4a: &Path, args: &Args) -> Result<()> {
    let codex = tools::codex(args.codex.as_deref())?;
    println!("| Workload | v4a | Peak memory | `--no-sync` | Codex | `cp` | GNU patch |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut against_earlier = Vec::new();
    for (name, make) in WORKLOADS.iter().filter(|(name, _)| name.contains(&args.filter)) {
        let workload = make();
        let patch = workload.patch();
        let runs = usize::from(args.runs) * if *name == "typical" { 30 } else { 1 };
        let copy = Tool::applying("cp".as_ref(), &["-r", ".", "../copy"], "");
        let mut tools = vec![
            Tool::applying(v4a, &["apply"], &patch),
            Tool::applying(v4a, &["apply", "--no-sync"], &patch),
            Tool::applying(&codex, &[], &patch),
            Tool { is_checked: false, ..copy },
        ];
        let flags =
            ["--silent", "--force", "--strip=1", "--reject-file=-", "--no-backup-if-mismatch"];
        tools.extend(
            workload.unified.as_ref().map(|diff| Tool::applying("patch".as_ref(), &flags, diff)),
        );
        tools.extend(args.earlier.iter().map(|path| Tool::applying(path, &["apply"], &patch)));
        let mut costs = measure(&workload, &tools, runs)?;
        if let Some(earlier) = costs.pop_if(|_| args.earlier.is_some()) {
            against_earlier.push(format!("`{name}` {:.2}×", costs[1].seconds / earlier.seconds));
        }
        let Cost { seconds, megabytes } = costs[0];
        let ratio = |column| match costs.get(column) {
            Some(Cost { seconds: theirs, .. }) => format!("{:.2}×", theirs / seconds),
            None => "–".into(),
        };
        let ratios: Vec<_> = (1..5).map(ratio).collect();
        let milliseconds = seconds * 1e3;
        println!(
            "| `{name}` | {milliseconds:.1} ms | {megabytes:.0} MB | {} |",
            ratios.join(" | ")
        );
    }
    if args.earlier.is_some() {
        println!("Our time with --no-sync over the earlier one's: {}", against_earlier.join(", "));
    }
    Ok(())
}

fn scaling(v4a: &Path, args: &Args) -> Result<()> {
    println!("| Ten times the | Time | Memory |\n|---|--:|--:|");
    for (name, make) in DIMENSIONS.iter().filter(|(name, _)| name.contains(&args.filter)) {
        let cost = |factor| {
            let workload = make(factor);
            anyhow::Ok(
                measure(
                    &workload,
                    &[Tool::applying(v4a, &["apply"], &workload.patch())],
                    args.runs.into(),
                )?[0],
            )
        };
        let (small, large) = (cost(1)?, cost(10)?);
        println!(
            "| {name} | {:.1}× | {:.1}× |",
            large.seconds / small.seconds,
            large.megabytes / small.megabytes
        );
    }
    Ok(())
}

/// A typical patch and its inverse in turn, through one process.
fn calls(v4a: &Path) -> Result<()> {
    let workload = Workload::spread(400, 2);
    let (there, back) = (workload.patch(), v4a::diff(&workload.after, &workload.before)?);
    let line = |patch: &str| {
        format!(
            "{}\n",
            serde_json::json!({"type": "custom_tool_call", "call_id": "c", "input": patch})
        )
    };
    for pairs in [1_000, 10_000] {
        let input = (line(&there) + &line(&back)).repeat(pairs) + &line(&there);
        let cost = measure(&workload, &[Tool::applying(v4a, &["call"], &input)], 1)?[0];
        let count = 2 * pairs + 1;
        println!(
            "v4a call: {count} patches, {:.0} a second, {:.1} MB",
            count as f64 / cost.seconds,
            cost.megabytes
        );
    }
    Ok(())
}

/// The edit of `large_one_hunk` as a hunk and as a replacement, and then many occurrences.
fn replacements(v4a: &Path, args: &Args) -> Result<()> {
    let call =
        |input| format!("{}\n", serde_json::json!({"type": "tool_use", "id": "c", "input": input}));
    let edit = |old: &str, new: &str, all| {
        call(
            serde_json::json!({"file_path": "file", "old_string": old, "new_string": new, "replace_all": all}),
        )
    };
    let workload = Workload::spread(LARGE, 1);
    let patch = workload.patch();
    let side = |own| {
        String::from_iter(patch.split_inclusive('\n').filter_map(|it| it.strip_prefix([' ', own])))
    };
    let inputs = [call(serde_json::json!({"input": patch})), edit(&side('-'), &side('+'), false)];
    let costs = measure(
        &workload,
        &inputs.each_ref().map(|it| Tool::applying(v4a, &["call"], it)),
        args.runs.into(),
    )?;
    println!(
        "A replacement takes {:.2}× the time of `large_one_hunk`",
        costs[1].seconds / costs[0].seconds
    );
    let seconds = |lines| {
        let (old, new) = ("continue;", "break;\n");
        let mut workload = Workload::spread(lines, 1);
        let text = String::from_utf8(workload.before["file"].clone())?;
        workload.after.insert("file".into(), text.replace(old, new).into());
        let input = edit(old, new, true);
        anyhow::Ok(
            measure(&workload, &[Tool::applying(v4a, &["call"], &input)], args.runs.into())?[0]
                .seconds,
        )
    };
    println!(
        "Ten times the occurrences take {:.1}× the time",
        seconds(LARGE)? / seconds(LARGE / 10)?
    );
    Ok(())
}
