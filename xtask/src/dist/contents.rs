//! Checks that each package of a release has what its registry asks for.

use std::path::Path;
use std::process::Command;
use std::{fs, io};

use anyhow::{Result, ensure};
use walkdir::WalkDir;

use crate::npm::REPOSITORY;
use crate::{install, tools};

const MANIFESTS: [&str; 4] = ["Cargo.toml", "METADATA", "PKG-INFO", "package.json"];

pub(super) fn check(release: &Path) -> Result<()> {
    for entry in release.read_dir()? {
        let package = entry?.path();
        let module = match package.extension().and_then(|suffix| suffix.to_str()) {
            Some("whl" | "zip") => "zipfile",
            Some("crate" | "gz" | "tgz") => "tarfile",
            _ => continue,
        };
        let unpacked = tempfile::tempdir()?;
        let mut python = Command::new(install::PYTHON);
        tools::run(python.args(["-m", module, "--extract"]).arg(&package).arg(unpacked.path()))?;
        let lacking = lacking(unpacked.path())?;
        ensure!(lacking.is_empty(), "{} lacks {}", package.display(), lacking.join(" and "));
    }
    if REPOSITORY.is_empty() {
        println!("no manifest names a repository: see .github/name-repository.sh");
    }
    Ok(())
}

fn lacking(package: &Path) -> Result<Vec<&'static str>> {
    // Deeper files belong to a scenario, or to a package inside this one.
    let entries = WalkDir::new(package).max_depth(3).into_iter().collect::<Result<Vec<_>, _>>()?;
    let texts = |names: &[&str]| -> io::Result<Vec<String>> {
        let named = entries.iter().filter(|it| names.iter().any(|name| it.file_name() == *name));
        named.map(|it| fs::read_to_string(it.path())).collect()
    };
    let mut lacking = Vec::new();
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        // A checkout without symbolic links has only the link's target in a crate's copy.
        let text = fs::read_to_string(tools::workspace_root().join(licence))?;
        if !texts(&[licence])?.contains(&text) {
            lacking.push(licence);
        }
    }
    // A wheel has its README inside its manifest.
    if !texts(&["README.md", "METADATA"])?.iter().any(|text| text.contains("# v4a")) {
        lacking.push("a README");
    }
    // An archive of programs has no manifest.
    let manifests = texts(&MANIFESTS)?;
    if !manifests.is_empty() && !manifests.iter().any(|text| text.contains(REPOSITORY)) {
        lacking.push("the repository");
    }
    Ok(lacking)
}
