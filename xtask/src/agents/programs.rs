//! Installs the pinned agents from npm, with the Node that they need, and builds `v4a`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::drivers::{About, Driver};
use super::isolation;
use crate::{install, tools};

const NODE: &str = "nodejs=24";

pub(super) struct Programs {
    pub(super) v4a: PathBuf,
    node: PathBuf,
    /// By agent, the directory that npm installed it in.
    prefixes: BTreeMap<&'static str, PathBuf>,
}

impl Programs {
    pub(super) fn prepare(
        drivers: &[&dyn Driver],
        installed: Option<&Path>,
        v4a: Option<&Path>,
    ) -> Result<Self> {
        let needed = drivers.iter().map(|driver| driver.about().oldest_node).max();
        let node = node_directory(needed.unwrap_or_default())?;
        let mut prefixes = BTreeMap::new();
        for about in drivers.iter().map(|driver| driver.about()) {
            let prefix = match installed {
                Some(directory) => std::path::absolute(directory)?,
                None => install_agent(about, &node)?,
            };
            let is_pinned = version_in(&prefix, about).as_deref() == Some(about.version);
            ensure!(is_pinned, "{} lacks {}@{}", prefix.display(), about.package, about.version);
            prefixes.insert(about.agent, prefix);
        }
        let v4a = match v4a {
            Some(path) => std::path::absolute(path)?,
            None => build_v4a()?,
        };
        Ok(Self { v4a, node, prefixes })
    }

    /// The `PATH` that an agent runs with. v4a is not on it.
    pub(super) fn path_for(&self, about: &About) -> Result<OsString> {
        let agent = self.prefixes[about.agent].join("node_modules/.bin");
        Ok(env::join_paths([agent, self.node.clone(), "/usr/bin".into(), "/bin".into()])?)
    }
}

fn build_v4a() -> Result<PathBuf> {
    if !isolation::is_inside() {
        tools::run(tools::cargo().args(["build", "--quiet", "--package=v4a-cli", "--bin=v4a"]))?;
    }
    Ok(tools::target_dir().join("debug/v4a"))
}

/// That of the Node on `PATH` if it is recent enough, and else that of one from conda-forge.
fn node_directory(oldest: [u32; 2]) -> Result<PathBuf> {
    if let Some(node) = install::on_path("node") {
        let output = Command::new(&node).arg("--version").output()?;
        let version = String::from_utf8_lossy(&output.stdout);
        let numbers =
            version.trim_start_matches('v').split('.').map_while(|it| it.parse::<u32>().ok());
        if numbers.ge(oldest) {
            return Ok(node.parent().context("Node is in no directory")?.to_owned());
        }
    }
    let [major, minor] = oldest;
    install::from_conda(&[NODE]).with_context(|| format!("Node {major}.{minor} is needed"))
}

fn install_agent(about: &About, node: &Path) -> Result<PathBuf> {
    let prefix = tools::cache_dir(&format!("agents/{}-{}", about.agent, about.version))?;
    // An install that was interrupted has the package's manifest, but not this file.
    let finished = prefix.join("installed");
    if !finished.exists() {
        eprintln!("installing {} {}", about.title, about.version);
        let mut npm = Command::new("npm");
        npm.env("PATH", install::path_with([node.to_owned()])?);
        npm.args(["install", "--silent", "--no-audit", "--no-fund", "--no-package-lock"]);
        npm.arg("--prefix").arg(&prefix).arg(format!("{}@{}", about.package, about.version));
        tools::run(&mut npm)?;
        fs::write(finished, "")?;
    }
    Ok(prefix)
}

fn version_in(prefix: &Path, about: &About) -> Option<String> {
    let manifest = prefix.join("node_modules").join(about.package).join("package.json");
    let manifest: Value = serde_json::from_slice(&fs::read(manifest).ok()?).ok()?;
    manifest["version"].as_str().map(str::to_owned)
}
