//! Runs the scenarios of both profiles against pinned releases of other implementations, and
//! writes the tables in `docs/conformance.md`.

mod area;
mod entrants;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use v4a_conformance::{Corpus, FailureKind, Profile, Scenario, Verdict};

use self::area::{AREAS, Area};
use self::entrants::Entrant;
use crate::tools;

const TABLES_START: &str = "<!-- scoreboard -->\n";
const TABLES_END: &str = "<!-- /scoreboard -->";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Codex's apply_patch [default: install the pinned release from npm]
    #[arg(long, value_name = "PATH")]
    codex: Option<PathBuf>,
    /// Leave out our own row, which needs a release build
    #[arg(long)]
    peers_only: bool,
    /// Print each failure
    #[arg(long)]
    verbose: bool,
}

/// A scenario that was run.
struct Score {
    /// `None` for a deliberate difference from Codex.
    area: Option<Area>,
    failure: Option<FailureKind>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let corpus = Corpus::load(&tools::workspace_root().join("scenarios"))?;
    let entrants = entrants::all(&args)?;
    let mut tables = Vec::new();
    for profile in [Profile::Codex, Profile::Safe] {
        let differences = if profile == Profile::Codex { " Deliberate differences |" } else { "" };
        let mut table = format!(
            "| Under `{profile}` | Envelope | Hunks | Operations | Disk | Wrong edits | Needless refusals | Other |{differences}\n"
        );
        table += &format!("|---|{}\n", "--:|".repeat(table.matches('|').count() - 2));
        for entrant in &entrants {
            let scores = scores(entrant, profile, corpus.scenarios(), args.verbose)?;
            table += &format!("| {} | {} |\n", entrant.name, cells(&scores, profile).join(" | "));
        }
        tables.push(table);
    }
    let tables = tables.join("\n");
    print!("{tables}");

    let page = tools::workspace_root().join("docs/conformance.md");
    let text = fs::read_to_string(&page).with_context(|| format!("cannot read {page:?}"))?;
    let unmarked = || format!("{page:?} lacks the scoreboard's markers");
    let (before, rest) = text.split_once(TABLES_START).with_context(unmarked)?;
    let (_, after) = rest.split_once(TABLES_END).with_context(unmarked)?;
    Ok(fs::write(&page, [before, TABLES_START, &tables, TABLES_END, after].concat())?)
}

fn scores(
    entrant: &Entrant,
    profile: Profile,
    scenarios: &[Scenario],
    verbose: bool,
) -> Result<Vec<Score>> {
    let is_codex = profile == Profile::Codex;
    let is_oracle = entrant.is_oracle && is_codex;
    let runner = entrant.runner.clone().profile(profile).wording(is_oracle);
    runner.check_command().with_context(|| format!("{} does not run", entrant.name))?;
    let scores = tools::in_parallel(scenarios.len(), |index| {
        let scenario = &scenarios[index];
        let area = area::of(scenario, profile);
        if !entrant.areas.contains(&area) {
            return Ok(None);
        }
        let is_difference = is_codex && area::cites(scenario, profile, "difference.");
        let failure = match runner.run(scenario)? {
            Verdict::Passed => None,
            Verdict::Failed(failure) => {
                let report = format!(
                    "{} fails {} under {profile}: {failure}",
                    entrant.name,
                    scenario.name()
                );
                ensure!(!is_oracle || is_difference, report);
                if verbose {
                    eprintln!("{report}\n");
                }
                Some(failure.kind())
            }
            _ => return Ok(None),
        };
        Ok(Some(Score { area: (!is_difference).then_some(area), failure }))
    })?;
    Ok(scores.into_iter().flatten().collect())
}

fn cells(scores: &[Score], profile: Profile) -> Vec<String> {
    let passed = |area| {
        let run = scores.iter().filter(|score| score.area == area);
        match run.clone().count() {
            0 => "caller's".to_owned(),
            total => format!("{} / {total}", run.filter(|score| score.failure.is_none()).count()),
        }
    };
    let failures: Vec<_> =
        scores.iter().filter_map(|score| score.area.and(score.failure)).collect();
    let count = |kind| failures.iter().filter(|&&failure| failure == kind).count();
    let (wrong, refused) = (count(FailureKind::WrongEdit), count(FailureKind::Refusal));
    let by_kind = [wrong, refused, failures.len() - wrong - refused].map(|count| count.to_string());
    let differences = (profile == Profile::Codex).then(|| passed(None));
    AREAS.iter().map(|&area| passed(Some(area))).chain(by_kind).chain(differences).collect()
}
