//! Writes real edits as patches, with and without slips, and counts how each is applied.

pub(crate) mod edit;
mod single_hunks;
pub(crate) mod slip;
pub(crate) mod source;
mod tally;
mod unified_diffs;
mod whole_patches;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::tally::Judge;
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Take the edits from this git repository's history [default: pinned package releases]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// Take the edits from these of the pinned packages only
    #[arg(long, value_name = "NAMES", value_delimiter = ',', conflicts_with = "repo")]
    packages: Vec<String>,
    /// The most edits to take from one package, or from the repository
    #[arg(long, default_value_t = 300)]
    edits: usize,
    /// Chooses the edits and the slips
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Codex's apply_patch [default: install the pinned release from npm]
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// Leave the other programs out, which take most of the time
    #[arg(long, conflicts_with = "codex")]
    ours_only: bool,
    /// Run only the kinds whose name contains this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// Leave out the pairs of slips
    #[arg(long)]
    no_pairs: bool,
    /// Print our refusals of lone hunks, for the kinds whose name contains this
    #[arg(long, value_name = "TEXT")]
    show_refused: Option<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // A few packages are done sooner than the build.
    if args.packages.is_empty() && tools::ran_optimised()? {
        return Ok(());
    }
    let codex = (!args.ours_only).then(|| tools::codex(args.codex.as_deref())).transpose()?;
    let edits = source::edits(args.repo.as_deref(), &args.packages, args.edits, args.seed)?;
    ensure!(!edits.is_empty(), "found no edits of text files");
    let mut languages: BTreeMap<_, usize> = BTreeMap::new();
    edits.iter().for_each(|edit| *languages.entry(edit.extension()).or_default() += 1);
    println!("{} edits, by file type: {languages:?}\n", edits.len());
    let judge = Judge { seed: args.seed, only: args.only, show_refused: args.show_refused };
    let faults = [
        whole_patches::run(&edits, &judge, codex.as_deref())?,
        unified_diffs::run(&edits, &judge, !args.ours_only)?,
        single_hunks::run(&edits, &judge, !args.no_pairs)?,
    ];
    let faults = faults.concat();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}
