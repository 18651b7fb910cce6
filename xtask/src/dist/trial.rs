//! Installs a package in a clean directory, and has it apply a patch with no Rust on `PATH`.
//! A package with programs must also install a hook that works.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::platform::Platform;
use crate::{install, npm, tools};

const PATCH: &str = "*** Begin Patch\n*** Update File: f\n-old\n+new\n*** End Patch\n";
const IN_PYTHON: &str = "import sys, v4a; v4a.Session('.').apply(sys.stdin.read())";
const ON_DISK: &str = "new (require('v4a').Session)().apply(fs.readFileSync(0, 'utf8'))";
const IN_MEMORY: &str = "const files = { f: fs.readFileSync('f') };
    const { contents } = require('v4a').applyInMemory(fs.readFileSync(0, 'utf8'), files);
    fs.writeFileSync('f', contents.f)";
/// Without the main package, the simplest call is that of `applyDiff`, which takes bare hunks.
const IN_ADDON: &str = "const backend = new (require(process.argv[1] + '/v4a.node').Backend)();
    const [old, hunk] = [fs.readFileSync('f'), /^-[^*]*/m.exec(fs.readFileSync(0, 'utf8'))[0]];
    const [[start, end, text]] = JSON.parse(backend.splices(old, true, hunk, 'safe'));
    fs.writeFileSync('f', old.subarray(0, start) + text + old.subarray(end))";

/// The archive, the wheel and the npm package of this machine's platform.
pub(super) fn of_platform(platform: Platform, release: &Path) -> Result<()> {
    of_archive(platform, release)?;
    of_wheel(release)?;
    let (package, project) = (npm::package_name(platform), tempfile::tempdir()?);
    let modules = npm_install(&[&package], release, project.path())?;
    applies(node(IN_ADDON, &modules)?.arg(&package), project.path())?;
    applies(Command::new(modules.join(package).join("v4a")).arg("apply"), project.path())
}

/// The main package, with the package of a platform `beside` it unless it bundles that.
pub(super) fn of_npm_package(beside: Option<Platform>, release: &Path) -> Result<()> {
    let (addon, project) = (beside.map(npm::package_name), tempfile::tempdir()?);
    let packages = Vec::from_iter(addon.as_deref().into_iter().chain(["v4a"]));
    let modules = npm_install(&packages, release, project.path())?;
    let (mut node, bare_path) = (node(ON_DISK, &modules)?, modules.join(".bin"));
    fs::copy(node.get_program(), bare_path.join(format!("node{}", env::consts::EXE_SUFFIX)))?;
    applies(&mut node, &bare_path)?;
    let program = bare_path.join(if cfg!(windows) { "v4a.cmd" } else { "v4a" });
    applies(Command::new(&program).arg("apply"), &bare_path)?;
    installs(&program, &bare_path)
}

pub(super) fn of_npm_package_without_addon(release: &Path) -> Result<()> {
    let project = tempfile::tempdir()?;
    let modules = npm_install(&["v4a"], release, project.path())?;
    applies(&mut node(IN_MEMORY, &modules)?, project.path())
}

/// Only its build has Rust. That is unoptimised, which shows as well that no source is missing.
pub(super) fn of_sdist(sdist: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let programs = install::virtual_environment(scratch.path())?;
    let mut pip = pip_install(&programs);
    // A shared build directory could hold what the sdist lacks.
    pip.env_remove("CARGO_TARGET_DIR").arg("--no-cache-dir");
    tools::run(pip.args(["--config-settings", "build-args=--profile=dev"]).arg(sdist))?;
    applies(Command::new(programs.join("python")).args(["-c", IN_PYTHON]), &programs)
}

fn of_archive(platform: Platform, release: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (stem, (module, suffix)) = (platform.archive_stem(), platform.archive_format());
    let mut python = Command::new(install::PYTHON);
    python.args(["-m", module, "--extract"]).arg(release.join(format!("{stem}.{suffix}")));
    tools::run(python.arg(scratch.path()))?;
    let programs = scratch.path().join(stem);
    applies(Command::new(programs.join("v4a")).arg("apply"), &programs)?;
    applies(&mut Command::new(programs.join("apply_patch")), &programs)?;
    installs(&programs.join("v4a"), &programs)
}

/// pip chooses the wheel, which tests its tags too.
fn of_wheel(release: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let programs = install::virtual_environment(scratch.path())?;
    let mut pip = pip_install(&programs);
    pip.env("PATH", &programs).args(["--no-index", "--only-binary", ":all:", "--find-links"]);
    tools::run(pip.arg(release).arg(format!("v4a=={}", tools::VERSION)))?;
    applies(Command::new(programs.join("python")).args(["-c", IN_PYTHON]), &programs)?;
    applies(Command::new(programs.join("v4a")).arg("apply"), &programs)?;
    installs(&programs.join("v4a"), &programs)
}

fn pip_install(programs: &Path) -> Command {
    let mut pip = Command::new(programs.join("python"));
    pip.args(["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]);
    pip
}

/// Returns the project's `node_modules`.
fn npm_install(packages: &[&str], release: &Path, project: &Path) -> Result<PathBuf> {
    fs::write(project.join("package.json"), "{}")?;
    let mut npm = npm::npm();
    npm.current_dir(project).args(["install", "--offline", "--no-audit"]);
    tools::run(npm.args(packages.iter().map(|name| release.join(npm::tarball_name(name)))))?;
    Ok(project.join("node_modules"))
}

fn node(script: &str, modules: &Path) -> Result<Command> {
    let mut node = Command::new(install::on_path("node").context("Node is needed")?);
    node.env("NODE_PATH", modules).args(["--eval", script]);
    Ok(node)
}

fn applies(command: &mut Command, path: &Path) -> Result<()> {
    let root = tempfile::tempdir()?;
    let file = root.path().join("f");
    fs::write(&file, "old\n")?;
    let output = tools::feed(command.env("PATH", path), root.path(), PATCH.as_bytes())?;
    let is_applied = output.status.success() && fs::read(file)? == b"new\n";
    ensure!(is_applied, "{command:?} did not apply the patch: {output:?}");
    println!("applied a patch: {}", command.get_program().display());
    Ok(())
}

/// Installs Codex's hook in a new home, and runs its command as Codex would, with v4a off the `PATH`.
fn installs(program: &Path, path: &Path) -> Result<()> {
    let home = tempfile::tempdir()?;
    let at_home = |mut command: Command, path: &Path, input: &str| {
        command.env("HOME", home.path()).env("USERPROFILE", home.path());
        command.env("PATH", path).env_remove("CODEX_HOME");
        tools::feed(&mut command, home.path(), input.as_bytes())
    };
    let mut install = Command::new(program);
    install.args(["install", "codex"]);
    let output = at_home(install, path, "")?;
    ensure!(output.status.success(), "{} did not install: {output:?}", program.display());

    let settings: Value =
        serde_json::from_slice(&fs::read(home.path().join(".codex/hooks.json"))?)?;
    let command = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"].as_str();
    let (shell, flag) = if cfg!(windows) { ("powershell", "-Command") } else { ("sh", "-c") };
    let mut hook = Command::new(install::on_path(shell).context("a shell is needed")?);
    hook.arg(flag).arg(command.context("the settings have no hook")?);
    fs::write(home.path().join("f"), "old\nold\n")?;
    let call =
        json!({"cwd": home.path(), "tool_name": "apply_patch", "tool_input": {"command": PATCH}});
    let output = at_home(hook, home.path(), &call.to_string())?;
    let is_refused = String::from_utf8_lossy(&output.stdout).contains("\"deny\"");
    ensure!(is_refused, "the hook did not refuse an ambiguous patch: {output:?}");
    println!("installed a hook: {}", program.display());
    Ok(())
}
