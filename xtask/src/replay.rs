//! Writes real edits as patches, with and without slips, and counts how each is applied.

mod edit;
mod slip;
mod source;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use self::edit::Edit;
use self::slip::{Attempt, Goal, KINDS, Kind};
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Take the edits from this git repository's history [default: pinned package releases]
    #[arg(long, value_name = "DIR")]
    repo: Option<PathBuf>,
    /// The most edits to take from one package, or from the repository
    #[arg(long, default_value_t = 300)]
    edits: usize,
    /// Chooses the edits and the slips
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Codex's apply_patch [default: install the pinned release from npm]
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// Leave Codex out, which takes most of the time
    #[arg(long, conflicts_with = "codex")]
    ours_only: bool,
    /// Print our refusals of the kinds whose name contains this
    #[arg(long, value_name = "TEXT")]
    show_refused: Option<String>,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
enum Verdict {
    Right,
    Refused,
    Wrong,
}

struct Trial {
    ours: Verdict,
    codex: Option<Verdict>,
    has_one_place: bool,
    /// For a misquoted removed line: whether our error shows the true line and its number.
    shows_true_line: Option<bool>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let codex = (!args.ours_only).then(|| tools::codex(args.codex.as_deref())).transpose()?;
    let edits = source::edits(args.repo.as_deref(), args.edits, args.seed)?;
    ensure!(!edits.is_empty(), "found no edits of text files");
    let mut languages: BTreeMap<_, usize> = BTreeMap::new();
    edits.iter().for_each(|edit| *languages.entry(edit.extension()).or_default() += 1);
    println!("{} edits, by file type: {languages:?}\n", edits.len());
    let mut table = String::from(
        "| Kind | Patches | Right | Refused | Wrong | Right, of those with one place | Codex: right | refused | wrong |\n\
         |---|--:|--:|--:|--:|--:|--:|--:|--:|\n",
    );
    let (mut wrong, mut shown) = (0, Vec::new());
    for kind in KINDS {
        let trials = tools::in_parallel(edits.len(), |index| {
            let mut rng = fastrand::Rng::with_seed(args.seed << 32 | index as u64);
            let attempt = (kind.write)(&edits[index], &mut rng);
            attempt
                .map(|attempt| trial(kind, &edits[index], &attempt, codex.as_deref(), &args))
                .transpose()
        })?;
        let trials: Vec<_> = trials.into_iter().flatten().collect();
        wrong += trials.iter().filter(|trial| trial.ours == Verdict::Wrong).count();
        shown.extend(trials.iter().filter_map(|trial| trial.shows_true_line));
        table += &row(kind, &trials);
    }
    println!("{table}");
    let share = percent(shown.iter().filter(|shown| **shown).count(), shown.len());
    println!("A misquoted removed line: the error shows the true line and its number in {share}.");
    ensure!(wrong == 0, "{wrong} wrong edits");
    Ok(())
}

fn trial(
    kind: &Kind,
    edit: &Edit,
    attempt: &Attempt,
    codex: Option<&Path>,
    args: &Args,
) -> Result<Trial> {
    let judge = |result: Option<&[u8]>| match (result, &attempt.goal) {
        (None, _) => Verdict::Refused,
        (Some(result), Goal::Text(text)) if result == text.as_bytes() => Verdict::Right,
        (Some(_), _) => Verdict::Wrong,
    };
    let mut files = [(edit::FILE.to_owned(), attempt.before.clone().into_bytes())].into();
    let message =
        v4a::apply_in_memory(&attempt.patch, &mut files).err().map(|error| error.to_string());
    let ours = judge(message.is_none().then(|| &files[edit::FILE][..]));
    let shows_true_line = match (&attempt.goal, &message) {
        (Goal::RefusalShowing(number, line), Some(message)) => {
            let head = &line[..line.floor_char_boundary(150)];
            Some(
                message
                    .lines()
                    .any(|shown| shown.contains(&format!(" {number} ")) && shown.contains(head)),
            )
        }
        _ => None,
    };
    let is_asked_for = args.show_refused.as_ref().is_some_and(|text| kind.name.contains(text))
        && ours == Verdict::Refused
        && attempt.has_one_place
        && shows_true_line != Some(true);
    if ours == Verdict::Wrong || is_asked_for {
        let outcome = message.unwrap_or_else(|| {
            let wanted = if let Goal::Text(text) = &attempt.goal { text } else { &attempt.before };
            let result = String::from_utf8_lossy(&files[edit::FILE]);
            similar::TextDiff::from_lines(wanted.as_str(), &*result).unified_diff().to_string()
        });
        println!("== {ours:?}: {}: {}\n{}{outcome}\n", kind.name, edit.name, attempt.patch);
    }
    let codex = codex
        .map(|codex| run_codex(codex, attempt))
        .transpose()?
        .map(|result| judge(result.as_deref()));
    Ok(Trial { ours, codex, has_one_place: attempt.has_one_place, shows_true_line })
}

fn run_codex(codex: &Path, attempt: &Attempt) -> Result<Option<Vec<u8>>> {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join(edit::FILE);
    std::fs::write(&file, &attempt.before)?;
    let output = tools::feed(&mut Command::new(codex), scratch.path(), attempt.patch.as_bytes())?;
    Ok(output.status.success().then(|| std::fs::read(&file)).transpose()?)
}

fn percent(part: usize, whole: usize) -> String {
    // Rounded down, so that a miss never shows as 100%.
    (1000 * part)
        .checked_div(whole)
        .map_or("–".into(), |share| format!("{:.1}%", share as f64 / 10.0))
}

fn row(kind: &Kind, trials: &[Trial]) -> String {
    let counts = |verdict_of: fn(&Trial) -> Option<Verdict>| {
        let count =
            |verdict| trials.iter().filter(|trial| verdict_of(trial) == Some(verdict)).count();
        match trials.first().and_then(verdict_of) {
            Some(_) => format!(
                "{} | {} | {}",
                count(Verdict::Right),
                count(Verdict::Refused),
                count(Verdict::Wrong)
            ),
            None => "– | – | –".into(),
        }
    };
    let placeable: Vec<_> =
        trials.iter().filter(|trial| trial.has_one_place && !kind.must_be_refused).collect();
    let right = percent(
        placeable.iter().filter(|trial| trial.ours == Verdict::Right).count(),
        placeable.len(),
    );
    let (ours, codex) = (counts(|trial| Some(trial.ours)), counts(|trial| trial.codex));
    format!("| {} | {} | {ours} | {right} | {codex} |\n", kind.name, trials.len())
}
