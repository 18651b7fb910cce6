//! Runs our `apply_patch` and Codex's on the same random input, and compares everything.

pub(crate) mod generate;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::{Result, ensure};
use v4a_conformance::Tree;

use self::generate::Case;
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many cases to compare
    #[arg(long, default_value_t = 20_000)]
    cases: usize,
    /// The seed of the first case; each later one adds 1
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Codex's apply_patch [default: install the pinned release from npm]
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// Our apply_patch [default: build it for release]
    #[arg(long, value_name = "PATH")]
    ours: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let ours = match &args.ours {
        Some(path) => std::path::absolute(path)?,
        None => tools::our_program("apply_patch")?,
    };
    let codex = tools::codex(args.codex.as_deref())?;
    let results = tools::in_parallel(args.cases, |index| {
        let seed = args.seed + index as u64;
        let (case, scratch) = (Case::generate(seed), tempfile::tempdir()?);
        let natively = |program| {
            observe(Command::new(program), &case, scratch.path(), |root| root.display().to_string())
        };
        let (expected, actual) = (natively(&codex)?, natively(&ours)?);
        let difference = (expected != actual).then(|| {
            let trees = expected.1.differences(&actual.1).join("\n");
            format!(
                "seed {seed}: {case:?}\n  Codex: {:?}\n  ours:  {:?}\n{trees}\n",
                expected.0, actual.0
            )
        });
        Ok((expected.0.status.success(), difference))
    })?;
    let differences: Vec<_> =
        results.iter().filter_map(|(_, difference)| difference.as_ref()).collect();
    differences.iter().take(10).for_each(|difference| println!("{difference}"));
    let applied = results.iter().filter(|(applied, _)| *applied).count();
    let (cases, version) = (args.cases, tools::CODEX_VERSION);
    println!(
        "{cases} cases, {applied} of them applied by Codex {version}: {} differences",
        differences.len()
    );
    ensure!(differences.is_empty(), "rerun one with --seed N --cases 1");
    Ok(())
}

/// Both programs run at the same path, since their messages name it.
pub(crate) fn observe(
    mut program: Command,
    case: &Case,
    scratch: &Path,
    spell: fn(&Path) -> String,
) -> Result<(Output, Tree)> {
    let sandbox = scratch.canonicalize()?.join("sandbox");
    let root = sandbox.join("root");
    case.tree.write(&root)?;
    let patch = case.patch.replace(generate::ROOT, &spell(&root));
    let output = match case.as_argument {
        true => tools::feed(program.arg(patch), &root, b"")?,
        false => tools::feed(&mut program, &root, patch.as_bytes())?,
    };
    let tree = Tree::read(&sandbox)?;
    std::fs::remove_dir_all(&sandbox)?;
    Ok((output, tree))
}
