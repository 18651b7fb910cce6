//! The implementations on the scoreboard, each as a command.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::Result;
use v4a_conformance::Runner;

use super::Args;
use super::area::{AREAS, Area};
use crate::{npm, tools};

const OPENAI_AGENTS_VERSION: &str = "0.30.0";
const AGENTS_CORE_VERSION: &str = "0.20.0";
const CODEX_APPLY_PATCH_VERSION: &str = "0.4.0";
/// The adapter's manifest pins the same release.
const ZENPATCH_VERSION: &str = "0.5.2";

pub(super) struct Entrant {
    pub(super) name: String,
    pub(super) runner: Runner,
    pub(super) areas: &'static [Area],
    /// Whether a failure under `codex` means that the corpus, not the entrant, is wrong.
    pub(super) is_oracle: bool,
}

impl Entrant {
    fn new(name: String, program: &Path, args: &[PathBuf], areas: &'static [Area]) -> Self {
        let runner = Runner::new(program, args).stdin(true).timeout(Duration::from_secs(5));
        Self { name, runner, areas, is_oracle: false }
    }
}

pub(super) fn all(args: &Args) -> Result<Vec<Entrant>> {
    let adapters = tools::workspace_root().join("xtask/adapters");
    let python = python_with_peers()?;
    let mut entrants = Vec::new();
    if !args.peers_only {
        entrants.push(Entrant::new("v4a".into(), &tools::our_program("apply_patch")?, &[], AREAS));
    }
    let codex = tools::codex(args.codex.as_deref())?;
    let codex = Entrant::new(format!("Codex {}", tools::CODEX_VERSION), &codex, &[], AREAS);
    entrants.extend([
        Entrant { is_oracle: true, ..codex },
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
            format!("`@openai/agents-core` {AGENTS_CORE_VERSION}"),
            Path::new("node"),
            &[
                tools::workspace_root().join("crates/v4a-js/test/programs/agents-core.cjs"),
                agents_core()?,
            ],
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

/// The one module with `applyDiff`, which loads far quicker than the whole package.
fn agents_core() -> Result<PathBuf> {
    let dir = tools::cache_dir("agents-core")?;
    let mut install = npm::npm();
    install.args(["install", "--silent", "--ignore-scripts", "--prefix"]).arg(&dir);
    tools::run(install.arg(format!("@openai/agents-core@{AGENTS_CORE_VERSION}")))?;
    Ok(dir.join("node_modules/@openai/agents-core/dist/utils/applyDiff.js"))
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
