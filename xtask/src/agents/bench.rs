//! Times `v4a hook` beside `v4a apply --dry-run`, as whole processes and in turn.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::json;
use v4a_benches::Workload;

use crate::tools;

/// The most that a typical call may cost, as a multiple of the dry run.
const TARGET_RATIO: f64 = 2.0;

struct Contender {
    name: &'static str,
    arguments: &'static [&'static str],
    input: String,
    /// Text that its output has. The output for a call that passes is empty.
    prints: &'static str,
    is_typical: bool,
}

pub(super) fn run(v4a: Option<&Path>, runs: usize) -> Result<()> {
    ensure!(runs > 0, "--runs must be at least 1");
    let v4a = match v4a {
        Some(path) => std::path::absolute(path)?,
        None => tools::our_program("v4a")?,
    };
    let scratch = tempfile::tempdir()?;
    let project = scratch.path().join("project");
    let contenders = prepare(&project)?;
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..runs {
        for (contender, times) in contenders.iter().zip(&mut times) {
            times.push(time(&v4a, contender, scratch.path(), &project)?);
        }
    }
    let medians: Vec<_> = times.into_iter().map(median).collect();
    println!("| Call | Median | Against the dry run |\n|---|--:|--:|");
    let mut slowest_typical = 0.0_f64;
    for (contender, median) in contenders.iter().zip(&medians) {
        let ratio = median.div_duration_f64(medians[0]);
        println!("| {} | {:.2} ms | {ratio:.2} |", contender.name, median.as_secs_f64() * 1e3);
        if contender.is_typical {
            slowest_typical = slowest_typical.max(ratio);
        }
    }
    let verdict = if slowest_typical <= TARGET_RATIO { "met" } else { "missed" };
    println!("\nThe target for a call that passes is {TARGET_RATIO}: {verdict}.");
    Ok(())
}

/// Writes the files, and returns the dry run followed by the calls of the hook.
fn prepare(project: &Path) -> Result<Vec<Contender>> {
    let workload = Workload::spread(400, 2);
    for (name, content) in &workload.before {
        let path = project.join(name);
        fs::create_dir_all(path.parent().unwrap_or(project))?;
        fs::write(path, content)?;
    }
    let to_codex = |patch: String| {
        let call =
            json!({"cwd": project, "tool_name": "apply_patch", "tool_input": {"command": patch}});
        call.to_string()
    };
    let (name, content) = workload.before.first_key_value().expect("the workload has a file");
    let lines: Vec<_> = str::from_utf8(content)?.lines().skip(98).take(7).collect();
    let old = lines.join("\n");
    let new = old.replacen("let", "const", 1);
    let arguments = json!({"file_path": name, "old_string": old, "new_string": new});
    Ok(vec![
        Contender {
            name: "`v4a apply --dry-run`",
            arguments: &["apply", "--dry-run"],
            input: workload.patch(),
            prints: "Dry run",
            is_typical: false,
        },
        Contender {
            name: "The same patch from Codex, which passes",
            arguments: &["hook", "codex"],
            input: to_codex(workload.patch()),
            prints: "",
            is_typical: true,
        },
        Contender {
            name: "A replacement from Claude Code, which passes",
            arguments: &["hook", "claude"],
            input: json!({"directory": project, "tool": "Edit", "arguments": arguments})
                .to_string(),
            prints: "",
            is_typical: true,
        },
        Contender {
            name: "The patch with wrong indentation, which is rewritten",
            arguments: &["hook", "codex"],
            input: to_codex(workload.patch().lines().map(indented).collect()),
            prints: "updatedInput",
            is_typical: false,
        },
    ])
}

/// A line of a patch, with its text one level deeper.
fn indented(line: &str) -> String {
    match line.split_at_checked(1) {
        Some((prefix @ (" " | "-" | "+"), text)) if !text.is_empty() => {
            format!("{prefix}    {text}\n")
        }
        _ => format!("{line}\n"),
    }
}

fn time(v4a: &Path, contender: &Contender, home: &Path, project: &Path) -> Result<Duration> {
    let input = home.join("input");
    fs::write(&input, &contender.input)?;
    let mut command = Command::new(v4a);
    command.args(contender.arguments).current_dir(project).env_clear().env("HOME", home);
    command.stdin(File::open(input)?);
    let start = Instant::now();
    let output = command.output()?;
    let elapsed = start.elapsed();
    let printed = String::from_utf8_lossy(&output.stdout);
    let is_right =
        printed.contains(contender.prints) && printed.is_empty() == contender.prints.is_empty();
    ensure!(output.status.success() && is_right, "{} gave {output:?}", contender.name);
    Ok(elapsed)
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
