//! Tests and times the tarball, as installed beside the frameworks that it serves.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::{npm, playground, script, source};
use crate::{install, tools};

pub(super) fn test(tarball: &Path) -> Result<()> {
    tools::run(&mut script("lint"))?;
    install(tarball)?;
    playground::install_chromium()?;
    if std::env::var_os("V4A_FIREFOX").is_none() {
        install::from_debian("firefox", &["firefox-esr"])?;
    }
    let page = playground::write(&tools::cache_dir("npm/web")?)?;
    let files = source()
        .join("test")
        .read_dir()?
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    let mut node = Command::new("node");
    node.current_dir(source()).env("V4A_TARBALL", tarball).env("V4A_PLAYGROUND", page);
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=2"]);
    tools::run(node.args(files.iter().filter(|file| file.to_string_lossy().ends_with(".test.js"))))
}

pub(super) fn bench(tarball: &Path) -> Result<()> {
    install(tarball)?;
    tools::run(&mut script("bench"))
}

fn install(tarball: &Path) -> Result<()> {
    // npm would keep an earlier build, which has the same version.
    let _ = std::fs::remove_dir_all(source().join("node_modules/v4a"));
    tools::run(
        npm().args(["install", "--no-save", "--ignore-scripts", "--prefer-offline"]).arg(tarball),
    )
}
