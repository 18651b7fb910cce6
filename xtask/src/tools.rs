//! Finds, builds or installs the programs that tasks run.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The release that serves as the oracle.
pub(crate) const CODEX_VERSION: &str = "0.177.3";

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");

pub(crate) const PUBLISHED_CRATES: [&str; 9] = [
    "v4a-parser",
    "v4a-matcher",
    "v4a-applier",
    "v4a-invocation",
    "v4a",
    "v4a-agents",
    "v4a-cli",
    "v4a-mcp",
    "v4a-conformance",
];

pub(crate) fn workspace_root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

pub(crate) fn target_dir() -> PathBuf {
    workspace_root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// A directory for downloads that outlives the run and is never committed.
pub(crate) fn cache_dir(name: &str) -> Result<PathBuf> {
    let dir = target_dir().join("xtask").join(name);
    fs::create_dir_all(&dir).with_context(|| format!("cannot create {}", dir.display()))?;
    Ok(dir)
}

/// As [`cache_dir`], but emptied.
pub(crate) fn fresh_dir(name: &str) -> Result<PathBuf> {
    fs::remove_dir_all(cache_dir(name)?)?;
    cache_dir(name)
}

pub(crate) fn copy_into(file: &Path, dir: &Path) -> Result<()> {
    let copied = fs::copy(file, dir.join(file.file_name().unwrap_or_default()));
    copied.map(drop).with_context(|| format!("cannot copy {}", file.display()))
}

pub(crate) fn copy_licences(dir: &Path) -> Result<()> {
    ["LICENSE-APACHE", "LICENSE-MIT"]
        .iter()
        .try_for_each(|name| copy_into(&workspace_root().join(name), dir))
}

/// Runs a command to its end, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("cannot start {:?}", command.get_program()))?;
    ensure!(status.success(), "{command:?} ended with {status}");
    Ok(())
}

pub(crate) fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(workspace_root());
    command
}

/// Hands the task to an optimised build of this program, unless this is one. Returns whether it did.
pub(crate) fn ran_optimised() -> Result<bool> {
    const MARK: &str = "V4A_XTASK_IS_OPTIMISED";
    if env::var_os(MARK).is_some() {
        return Ok(false);
    }
    let mut cargo = cargo();
    cargo.args(["run", "--quiet", "--profile", "tasks", "--package", "xtask", "--"]);
    cargo.current_dir(env::current_dir()?).env(MARK, "1");
    run(cargo.args(env::args_os().skip(1))).map(|()| true)
}

/// Builds our programs for release and returns the path of the one named.
pub(crate) fn our_program(name: &str) -> Result<PathBuf> {
    run(cargo().args(["build", "--quiet", "--release", "--package", "v4a-cli"]))?;
    Ok(target_dir().join("release").join(name))
}

/// Codex's `apply_patch`: the given one, or the pinned release from npm.
pub(crate) fn codex(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(path) = given {
        ensure!(path.is_file(), "{} is not a file", path.display());
        // Codex acts on the name it is called by, so a link must stay unresolved.
        return Ok(std::path::absolute(path)?);
    }
    let dir = cache_dir(&format!("codex-{CODEX_VERSION}"))?;
    let program = dir.join("apply_patch");
    if !program.exists() {
        run(Command::new("npm")
            .args(["install", "--silent", "--ignore-scripts", "--prefix"])
            .arg(&dir)
            .arg(format!("@openai/codex@{CODEX_VERSION}")))?;
        let binary = walkdir::WalkDir::new(dir.join("node_modules"))
            .into_iter()
            .flatten()
            .find(|entry| entry.file_type().is_file() && entry.path().ends_with("bin/codex"))
            .context("the npm package has no Codex binary for this platform")?;
        fs::hard_link(binary.path(), &program)?;
    }
    Ok(program)
}

/// Runs a program in `dir` with `input` on stdin, and collects its output.
pub(crate) fn feed(program: &mut Command, dir: &Path, input: &[u8]) -> Result<Output> {
    // A file, unlike a pipe, cannot fill up while the program is still writing.
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input)?;
    stdin.rewind()?;
    let output = program.current_dir(dir).env_remove("V4A_PROFILE").stdin(stdin).output();
    output.with_context(|| format!("cannot start {:?}", program.get_program()))
}

/// `task(0)` to `task(count - 1)`, on all cores.
pub(crate) fn in_parallel<T: Send>(
    count: usize,
    task: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let (threads, task) = (std::thread::available_parallelism()?.get(), &task);
    let mut results = std::thread::scope(|scope| {
        let share = |first| {
            (first..count).step_by(threads).map(|index| (index, task(index))).collect::<Vec<_>>()
        };
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().expect("a worker panicked"))
            .collect::<Vec<_>>()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
