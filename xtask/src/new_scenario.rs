//! Scaffolds the next scenario folder, and can record its result from a run.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use v4a_conformance::{Entry, Form, Outcome, Profile, Runner, Scenario, Scratch, Tree};

use crate::tools;

const SAMPLE_PATCH: &str =
    "*** Begin Patch\n*** Update File: file.txt\n@@\n-old\n+new\n*** End Patch\n";
const SAMPLE_EDITS: &str = r#"[
  {"op": "replace", "path": "file.txt", "old": "old", "new": "new"}
]
"#;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The scenario's name, in snake_case and without a number
    name: String,
    /// Record a run on a copy of this directory
    #[arg(long, value_name = "DIR", requires = "patch")]
    input: Option<PathBuf>,
    /// The patch of the run to record, or with --edits the JSON list
    #[arg(long, value_name = "FILE", requires = "input")]
    patch: Option<PathBuf>,
    /// Give the scenario a list of replacements and writes in place of a patch
    #[arg(long)]
    edits: bool,
    /// The profile that the scenario states a result for [default: codex, or safe with --edits]
    #[arg(long)]
    profile: Option<Profile>,
    /// The corpus to add to [default: the workspace's]
    #[arg(long, value_name = "DIR")]
    scenarios: Option<PathBuf>,
    /// The command to record, which takes a patch as its last argument, or edits on standard input
    /// [default: ours]
    #[arg(last = true, requires = "input")]
    command: Vec<OsString>,
}

impl Args {
    fn form(&self) -> Form {
        if self.edits { Form::Edits } else { Form::Patch }
    }

    fn profile(&self) -> Profile {
        self.profile.unwrap_or(if self.edits { Profile::Safe } else { Profile::Codex })
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let has_rules = !args.edits || args.profile() == Profile::Safe;
    ensure!(has_rules, "only the safe profile has rules for --edits");
    let is_snake = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
    ensure!(
        args.name.starts_with(|c: char| c.is_ascii_lowercase()) && args.name.chars().all(is_snake),
        "{:?} is not a snake_case name",
        args.name
    );
    let corpus = args.scenarios.clone().unwrap_or(tools::workspace_root().join("scenarios"));
    let dir = corpus.join(format!("{:03}_{}", next_number(&corpus, &args.name)?, args.name));

    let folder = match args.input.as_deref().zip(args.patch.as_deref()) {
        Some((input, patch)) => record(&args, input, patch)?,
        None => {
            let file = |text: &str| Tree::from_iter([("file.txt", Entry::file(text, None))]);
            let manifest = manifest(args.profile(), Outcome::Applied, "expected");
            let sample = if args.edits { SAMPLE_EDITS } else { SAMPLE_PATCH };
            folder(args.form(), sample.as_bytes(), &manifest, &file("old\n"), &file("new\n"))
        }
    };
    folder.write(&dir)?;
    println!("Created {}. Give it a description and rules in scenario.yaml.", dir.display());
    Ok(())
}

fn next_number(corpus: &Path, name: &str) -> Result<u32> {
    let mut highest: u32 = 0;
    for entry in fs::read_dir(corpus).with_context(|| format!("cannot read {corpus:?}"))? {
        let folder = entry?.file_name().to_string_lossy().into_owned();
        if let Some((number, taken)) = folder.split_once('_') {
            ensure!(taken != name, "{folder} already has that name");
            highest = highest.max(number.parse().unwrap_or(0));
        }
    }
    highest.checked_add(1).context("no number is left")
}

fn record(args: &Args, input: &Path, patch: &Path) -> Result<Tree> {
    let patch = fs::read(patch).with_context(|| format!("cannot read {patch:?}"))?;
    let input = Tree::read(input)?;
    for (path, entry) in input.iter() {
        let is_plain = matches!(entry, Entry::File { .. } | Entry::Directory);
        let fits_in_git = is_plain && !path.ends_with(".git");
        ensure!(fits_in_git, "leave {path:?} out, and declare it under `entries` afterwards");
    }

    let draft = tempfile::tempdir()?;
    let unchanged = manifest(args.profile(), Outcome::Applied, "unchanged");
    folder(args.form(), &patch, &unchanged, &input, &Tree::default()).write(draft.path())?;
    let scenario = Scenario::load(draft.path())?;
    let scratch = Scratch::new(&scenario)?;
    let runner = match args.command.split_first() {
        Some((program, rest)) => Runner::new(program, rest),
        None if args.edits => Runner::new(tools::our_program("v4a")?, ["apply", "--edits"]),
        None => Runner::new(tools::our_program("apply_patch")?, &args.command),
    };
    let observed =
        runner.profile(args.profile()).observe(&scratch)?.map_err(|crash| anyhow!(crash))?;

    println!(
        "The {} was {}. Review the input (expected) against the result (actual):",
        args.form(),
        observed.outcome()
    );
    for difference in scratch.stage().input().differences(observed.tree()) {
        println!("{difference}");
    }
    let result = observed.tree().subtree("root");
    let tree = if result == Tree::default() { "empty" } else { "expected" };
    let manifest = manifest(args.profile(), observed.outcome(), tree);
    Ok(folder(args.form(), &patch, &manifest, &input, &result))
}

/// The description and rules are left empty, so that the corpus lint fails until they are given.
fn manifest(profile: Profile, outcome: Outcome, tree: &str) -> String {
    format!("description: \"\"\nrules: []\n{profile}:\n  outcome: {outcome}\n  tree: {tree}\n")
}

fn folder(form: Form, patch: &[u8], manifest: &str, input: &Tree, expected: &Tree) -> Tree {
    let mut folder = Tree::from_iter([
        (form.file_name(), Entry::file(patch, None)),
        ("scenario.yaml", Entry::file(manifest, None)),
    ]);
    for (dir, tree) in [("input", input), ("expected", expected)] {
        for (path, entry) in tree.iter() {
            let entry = match entry {
                Entry::File { content, .. } => Entry::file(content.as_slice(), None),
                other => other.clone(),
            };
            folder.insert(Path::new(dir).join(path), entry);
        }
    }
    folder
}

#[cfg(test)]
mod tests {
    use super::*;

    fn args(corpus: &Path, name: &str) -> Args {
        Args {
            name: name.into(),
            input: None,
            patch: None,
            edits: false,
            profile: Some(Profile::Safe),
            scenarios: Some(corpus.into()),
            command: Vec::new(),
        }
    }

    #[test]
    fn a_scaffold_takes_the_next_number_and_loads() -> Result<()> {
        let corpus = tempfile::tempdir()?;
        fs::create_dir(corpus.path().join("041_taken"))?;
        run(args(corpus.path(), "fresh"))?;
        assert!(Scenario::load(&corpus.path().join("042_fresh"))?.applies_to(Profile::Safe));
        assert!(run(args(corpus.path(), "taken")).is_err());
        assert!(run(args(corpus.path(), "../up")).is_err());
        Ok(())
    }

    #[test]
    fn a_scaffold_with_edits_is_for_safe_only() -> Result<()> {
        let corpus = tempfile::tempdir()?;
        run(Args { edits: true, profile: None, ..args(corpus.path(), "fresh") })?;
        let scenario = Scenario::load(&corpus.path().join("001_fresh"))?;
        assert_eq!(scenario.form(), Form::Edits);
        assert!(scenario.applies_to(Profile::Safe));
        let profile = Some(Profile::Codex);
        assert!(run(Args { edits: true, profile, ..args(corpus.path(), "other") }).is_err());
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_recording_of_edits_feeds_them_to_the_command() -> Result<()> {
        let corpus = tempfile::tempdir()?;
        let input = tempfile::tempdir()?;
        let edits = input.path().join("edits");
        fs::write(&edits, SAMPLE_EDITS)?;
        run(Args {
            input: Some(input.path().into()),
            patch: Some(edits),
            edits: true,
            command: ["sh", "-c", "cat > made"].map(OsString::from).into(),
            ..args(corpus.path(), "recorded")
        })?;
        let folder = corpus.path().join("001_recorded");
        assert_eq!(fs::read_to_string(folder.join("edits.json"))?, SAMPLE_EDITS);
        assert_eq!(fs::read_to_string(folder.join("expected/made"))?, SAMPLE_EDITS);
        Ok(())
    }

    #[cfg(unix)]
    #[test]
    fn a_recording_holds_what_the_command_left() -> Result<()> {
        let (corpus, input) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let patch = input.path().join("patch");
        fs::write(&patch, SAMPLE_PATCH)?;
        run(Args {
            input: Some(input.path().into()),
            patch: Some(patch),
            command: ["sh", "-c", "echo $V4A_PROFILE > made"].map(OsString::from).into(),
            ..args(corpus.path(), "recorded")
        })?;
        assert_eq!(fs::read(corpus.path().join("001_recorded/expected/made"))?, b"safe\n");
        Ok(())
    }
}
