//! Times programs as whole processes, in turn, each on a fresh copy of the same files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use v4a_benches::Workload;

pub(super) struct Tool {
    pub(super) argv: Vec<OsString>,
    pub(super) input: String,
    /// Whether it must leave the workload's result.
    pub(super) is_checked: bool,
}

impl Tool {
    pub(super) fn applying(program: &Path, args: &[&str], input: &str) -> Self {
        let argv = [program.into()].into_iter().chain(args.iter().map(Into::into)).collect();
        Self { argv, input: input.to_owned(), is_checked: true }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cost {
    /// The median wall time.
    pub(super) seconds: f64,
    /// The peak resident memory.
    pub(super) megabytes: f64,
}

pub(super) fn measure(workload: &Workload, tools: &[Tool], runs: usize) -> Result<Vec<Cost>> {
    let mut times = vec![Vec::new(); tools.len()];
    let memory: Vec<_> =
        tools.iter().map(|tool| peak_memory(workload, tool)).collect::<Result<_>>()?;
    // A run leaves work to the disk and the kernel, so no tool may always follow the same one.
    let mut order = Vec::from_iter(0..tools.len());
    let mut rng = fastrand::Rng::with_seed(0);
    for _ in 0..runs {
        rng.shuffle(&mut order);
        for &index in &order {
            times[index].push(run(workload, &tools[index], &[])?);
        }
    }
    let cost = |(mut times, megabytes): (Vec<f64>, f64)| {
        times.sort_by(f64::total_cmp);
        Cost { seconds: times[times.len() / 2], megabytes }
    };
    Ok(times.into_iter().zip(memory).map(cost).collect())
}

/// This run also warms the caches.
fn peak_memory(workload: &Workload, tool: &Tool) -> Result<f64> {
    let report = tempfile::NamedTempFile::new()?;
    let prefix = [
        "time".into(),
        "--quiet".into(),
        "--format=%M".into(),
        "--output".into(),
        report.path().into(),
    ];
    run(workload, tool, &prefix)?;
    Ok(fs::read_to_string(report.path())?.trim().parse::<f64>()? / 1024.0)
}

fn run(workload: &Workload, tool: &Tool, prefix: &[OsString]) -> Result<f64> {
    let scratch = tempfile::tempdir()?;
    let (tree, input) = (scratch.path().join("tree"), scratch.path().join("input"));
    for (path, bytes) in &workload.before {
        let path = tree.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&tree))?;
        fs::write(path, bytes)?;
    }
    fs::write(&input, &tool.input)?;
    let argv = [prefix, &tool.argv].concat();
    let mut command = Command::new(&argv[0]);
    command
        .args(&argv[1..])
        .current_dir(&tree)
        .env_remove("V4A_PROFILE")
        .env_remove("LD_LIBRARY_PATH");
    command.stdin(File::open(input)?).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let status = command.status().with_context(|| format!("cannot start {:?}", argv[0]))?;
    let seconds = start.elapsed().as_secs_f64();
    let is_right = status.code() == Some(i32::from(workload.before == workload.after))
        && workload
            .after
            .iter()
            .all(|(path, bytes)| fs::read(tree.join(path)).is_ok_and(|found| found == *bytes));
    ensure!(is_right || !tool.is_checked, "{:?} gave a wrong result", tool.argv[0]);
    Ok(seconds)
}
