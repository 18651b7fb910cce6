//! Has real git write random changes in each of its forms, applies those, and compares the trees.
//! Our own diffs of the same changes are applied too.

mod trees;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};
use fastrand::Rng;
use v4a::{ErrorKind, Session};
use v4a_parser::{ParseErrorKind, Unsupported};

use self::trees::Tree;
use crate::tools;

const RANGE: [&str; 2] = ["HEAD~", "HEAD"];
/// Each is followed by the commits. `-B` finds the renames of a swap or a chain.
const FORMS: &[&[&str]] = &[
    &["diff"],
    &["diff", "-B", "-M"],
    &["diff", "--no-renames", "-U1"],
    &["diff", "--no-prefix"],
    &["diff", "--src-prefix=left/", "--dst-prefix=right/"],
    &["-c", "core.quotePath=false", "-c", "diff.suppressBlankEmpty=true", "diff", "--full-index"],
    &["show", "--stat", "-p"],
    &["log", "-p", "-B", "-M"],
    &["format-patch", "--stdout"],
    &["format-patch", "--stdout", "-k", "--no-signature", "-B", "-M"],
    &["format-patch", "--stdout", "--subject-prefix=RFC", "--signature=- the team"],
];
const MESSAGES: &[&str] = &[
    "Change it",
    "[fix] @@ -1 +1 @@\n\n- one thing\n+ another\n-- \nsigned",
    "Quote a diff\n\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-x\n+y\n---\nmore",
    "Quote git\n\ndiff --git a/quoted b/quoted\nnew file mode 100644\nindex 0000000..e69de29\n\nThat failed.",
    "Quote a patch\n\ncd web && apply_patch <<EOF\n*** Begin Patch\n*** Add File: quoted\n+x\n*** End Patch\nEOF",
];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many changes to make
    #[arg(long, default_value_t = 600)]
    cases: usize,
    /// Chooses the changes
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(Args { cases, seed }: Args) -> Result<()> {
    let each = tools::in_parallel(cases, |case| try_case(seed << 32 | case as u64))?;
    let mut counts = BTreeMap::<_, usize>::new();
    each.into_iter().flatten().for_each(|verdict| *counts.entry(verdict).or_default() += 1);
    counts.iter().for_each(|(verdict, count)| println!("{count} {verdict}"));
    ensure!(!counts.keys().any(|it| it.ends_with(FAILED)), "some diffs were not applied rightly");
    Ok(())
}

const FAILED: &str = "FAILED";

/// A verdict for each form of one change.
fn try_case(seed: u64) -> Result<Vec<String>> {
    let rng = &mut Rng::with_seed(seed);
    let old = trees::random(rng);
    let (new, repository) = (trees::changed(rng, &old), tempfile::tempdir()?);
    if old == new {
        return Ok(Vec::new());
    }
    let root = repository.path();
    git(root, &["init", "--quiet", "--template="])?;
    for (tree, message) in [(&old, "Start"), (&new, MESSAGES[rng.usize(..MESSAGES.len())])] {
        git(root, &["rm", "-rq", "--ignore-unmatch", "."])?;
        write(root, tree)?;
        git(root, &["add", "--all"])?;
        git(root, &["commit", "--quiet", "--allow-empty", "--cleanup=verbatim", "-m", message])?;
    }
    let mut verdicts = Vec::new();
    for form in FORMS {
        let commits = if form.contains(&"diff") { &RANGE[..] } else { &["-1", "HEAD"] };
        let diff = git(root, &[form, commits].concat())?;
        let (verdict, own_diffs) = judge(seed, &diff, &old, &new)?;
        verdicts.push(format!("of git's: {verdict}"));
        for own in own_diffs.iter().filter(|_| form.len() == 1 || form.contains(&"-B")) {
            verdicts.push(format!("of our own: {}", judge(seed, own, &old, &new)?.0));
        }
    }
    Ok(verdicts)
}

/// Applies the diff on disk, and undoes it. Returns a verdict, and our own diffs of what it did.
fn judge(seed: u64, diff: &str, old: &Tree, new: &Tree) -> Result<(&'static str, Vec<String>)> {
    let scratch = tempfile::tempdir()?;
    write(scratch.path(), old)?;
    let session = Session::open(&scratch)?;
    let fault = match session.apply(diff) {
        Ok(_) if read(scratch.path())? != *new => {
            format!("its tree differs: {:?}", read(scratch.path())?)
        }
        Ok(report) => {
            let own = [report.git_diff(), session.diff()].map(String::from_utf8);
            match session.undo() {
                Ok(_) if read(scratch.path())? == *old => {
                    return Ok(("right", own.into_iter().collect::<Result<_, _>>()?));
                }
                undone => format!("it was not undone: {:?}", undone.err()),
            }
        }
        Err(error) => match error.kind() {
            ErrorKind::Parse(error) if let Some(verdict) = named_refusal(&error.kind) => {
                return Ok((verdict, Vec::new()));
            }
            // With `-B`, git renames onto a file without saying that this one goes.
            _ if error.to_json().errors.iter().all(|it| it.code == "file_exists")
                && !git_applies(scratch.path(), diff)? =>
            {
                return Ok(("refused, as git refuses it, for replacing a file", Vec::new()));
            }
            _ => error.to_string(),
        },
    };
    println!("== Seed {seed}: {fault}\nold: {old:?}\nnew: {new:?}\n{diff}");
    Ok((FAILED, Vec::new()))
}

fn named_refusal(kind: &ParseErrorKind) -> Option<&'static str> {
    match kind {
        ParseErrorKind::Unsupported { what: Unsupported::Copy, .. } => Some("refused as a copy"),
        ParseErrorKind::Unsupported { what: Unsupported::LineEndings, .. } => {
            Some("refused as a conversion of line endings")
        }
        _ => None,
    }
}

fn git_applies(root: &Path, diff: &str) -> Result<bool> {
    let output =
        tools::feed(Command::new("git").args(["apply", "--check"]), root, diff.as_bytes())?;
    Ok(output.status.success())
}

fn git(root: &Path, arguments: &[&str]) -> Result<String> {
    let mut git = Command::new("git");
    git.current_dir(root)
        .env("GIT_CONFIG_NOSYSTEM", "1")
        .env("GIT_CONFIG_GLOBAL", root.join("none"));
    let output = git
        .args(["-c", "user.name=v4a", "-c", "user.email=v4a@example.org"])
        .args(arguments)
        .output()?;
    if !output.status.success() {
        bail!("git {arguments:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn write(root: &Path, tree: &Tree) -> Result<()> {
    for (path, text) in tree {
        let path = root.join(path);
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        fs::write(path, text)?;
    }
    Ok(())
}

fn read(root: &Path) -> Result<Tree> {
    let mut tree = Tree::new();
    for entry in walkdir::WalkDir::new(root) {
        let path = entry?.into_path();
        if path.is_file() {
            let names: Vec<_> =
                path.strip_prefix(root)?.iter().map(|it| it.to_string_lossy()).collect();
            tree.insert(names.join("/"), fs::read_to_string(&path)?);
        }
    }
    Ok(tree)
}
