//! Runs the `codex` scenarios against pinned releases of other implementations, and writes the
//! table in `docs/conformance.md`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use v4a_conformance::{Corpus, Entry, Profile, Runner, Scenario, Verdict};

use crate::tools;

const OPENAI_AGENTS_VERSION: &str = "0.28.0";
const CODEX_APPLY_PATCH_VERSION: &str = "0.4.0";
/// The adapter's manifest pins the same release.
const ZENPATCH_VERSION: &str = "0.5.2";
const TABLE_START: &str = "<!-- scoreboard -->\n";
const TABLE_END: &str = "<!-- /scoreboard -->";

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

/// The part of the job that a scenario tests. A library may leave whole parts to its caller.
#[derive(Clone, Copy, PartialEq)]
enum Area {
    Envelope,
    Hunks,
    Operations,
    Disk,
}

const AREAS: &[Area] = &[Area::Envelope, Area::Hunks, Area::Operations, Area::Disk];

struct Entrant {
    name: String,
    runner: Runner,
    areas: &'static [Area],
    /// Whether a failure means that the corpus, not the entrant, is wrong.
    is_oracle: bool,
}

impl Entrant {
    fn new(name: String, program: &Path, args: &[PathBuf], areas: &'static [Area]) -> Self {
        let runner = Runner::new(program, args).stdin(true).timeout(Duration::from_secs(5));
        Self { name, runner, areas, is_oracle: false }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let corpus = Corpus::load(&tools::workspace_root().join("scenarios"))?;
    let mut table = String::from(
        "| Implementation | Envelope | Hunks | Operations | Disk | Deliberate differences |\n\
         |---|--:|--:|--:|--:|--:|\n",
    );
    for entrant in entrants(&args)? {
        table += &row(&entrant, corpus.scenarios(), args.verbose)?;
    }
    print!("{table}");

    let page = tools::workspace_root().join("docs/conformance.md");
    let text = fs::read_to_string(&page).with_context(|| format!("cannot read {page:?}"))?;
    let unmarked = || format!("{page:?} lacks the scoreboard's markers");
    let (before, rest) = text.split_once(TABLE_START).with_context(unmarked)?;
    let (_, after) = rest.split_once(TABLE_END).with_context(unmarked)?;
    Ok(fs::write(&page, [before, TABLE_START, &table, TABLE_END, after].concat())?)
}

fn entrants(args: &Args) -> Result<Vec<Entrant>> {
    let adapters = tools::workspace_root().join("xtask/adapters");
    let python = python_with_peers()?;
    let mut entrants = Vec::new();
    if !args.peers_only {
        entrants.push(Entrant::new("v4a".into(), &tools::our_program("apply_patch")?, &[], AREAS));
    }
    let codex = tools::codex(args.codex.as_deref())?;
    let codex = Entrant::new(format!("Codex {}", tools::CODEX_VERSION), &codex, &[], AREAS);
    entrants.extend([
        Entrant { runner: codex.runner.wording(true), is_oracle: true, ..codex },
        Entrant::new(
            format!("`codex-apply-patch` {CODEX_APPLY_PATCH_VERSION}"),
            &python,
            &[adapters.join("codex_apply_patch_adapter.py")],
            AREAS,
        ),
        Entrant::new(
            format!("`openai-agents` {OPENAI_AGENTS_VERSION}"),
            &python,
            &[adapters.join("openai_agents_adapter.py")],
            &[Area::Hunks],
        ),
        Entrant::new(
            format!("`zenpatch` {ZENPATCH_VERSION}"),
            &zenpatch_adapter(&adapters)?,
            &[],
            &[Area::Envelope, Area::Hunks, Area::Operations],
        ),
    ]);
    Ok(entrants)
}

fn python_with_peers() -> Result<PathBuf> {
    let venv = tools::cache_dir("scoreboard-venv")?;
    let python = venv.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    if !python.exists() {
        tools::run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
    }
    // The code under test imports none of its packages' dependencies.
    tools::run(
        Command::new(&python)
            .args(["-m", "pip", "install", "--quiet", "--no-deps", "--disable-pip-version-check"])
            .arg(format!("openai-agents=={OPENAI_AGENTS_VERSION}"))
            .arg(format!("codex-apply-patch=={CODEX_APPLY_PATCH_VERSION}")),
    )?;
    Ok(python)
}

fn zenpatch_adapter(adapters: &Path) -> Result<PathBuf> {
    let target = tools::cache_dir("zenpatch")?;
    tools::run(
        tools::cargo()
            .args(["build", "--quiet", "--locked", "--manifest-path"])
            .arg(adapters.join("zenpatch/Cargo.toml"))
            .arg("--target-dir")
            .arg(&target),
    )?;
    Ok(target.join("debug/zenpatch-adapter"))
}

fn row(entrant: &Entrant, scenarios: &[Scenario], verbose: bool) -> Result<String> {
    // The column of each scenario that was run, and whether it passed. `None` is the last column.
    let mut results = Vec::new();
    for scenario in scenarios.iter().filter(|scenario| entrant.areas.contains(&area(scenario))) {
        let column = (!cites(scenario, &["difference."])).then(|| area(scenario));
        match entrant.runner.run(scenario)? {
            Verdict::Passed => results.push((column, true)),
            Verdict::Failed(failure) => {
                let report = format!("{} fails {}: {failure}", entrant.name, scenario.name());
                ensure!(!entrant.is_oracle || column.is_none(), report);
                if verbose {
                    eprintln!("{report}\n");
                }
                results.push((column, false));
            }
            _ => {}
        }
    }
    let cell = |column| {
        let count = |passed| results.iter().filter(|&&result| result == (column, passed)).count();
        match count(true) + count(false) {
            0 => "caller's".to_owned(),
            total => format!("{} / {total}", count(true)),
        }
    };
    let cells: Vec<_> = AREAS.iter().copied().map(Some).chain([None]).map(cell).collect();
    Ok(format!("| {} | {} |\n", entrant.name, cells.join(" | ")))
}

fn area(scenario: &Scenario) -> Area {
    let input = scenario.stage(Path::new("/")).input();
    let needs_a_disk = input.iter().any(|(path, entry)| match entry {
        Entry::File { content, mode, .. } => mode.is_some() || str::from_utf8(content).is_err(),
        Entry::Directory => path != "root" && input.subtree(path).iter().next().is_none(),
        _ => true,
    });
    let hunk_rules = ["match.", "text.", "format.hunk-", "format.end-of-file"];
    let hunk_differences = ["difference.stacked-", "difference.header-", "difference.bom"];
    if needs_a_disk || cites(scenario, &["files.paths", "files.outside", "difference.control-"]) {
        Area::Disk
    } else if cites(scenario, &["files.", "difference.plain-move", "difference.move-"]) {
        Area::Operations
    } else if cites(scenario, &hunk_rules) || cites(scenario, &hunk_differences) {
        Area::Hunks
    } else {
        Area::Envelope
    }
}

fn cites(scenario: &Scenario, prefixes: &[&str]) -> bool {
    let rules = scenario.rules(Profile::Codex);
    rules.iter().any(|rule| prefixes.iter().any(|prefix| rule.starts_with(prefix)))
}
