//! Where real edits come from: releases of public packages, or a git history.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use walkdir::WalkDir;

use super::edit::Edit;
use crate::tools;

#[derive(Clone, Copy)]
enum Registry {
    Crates,
    PyPi,
    Npm,
}

const RELEASES: [(Registry, &str, &str, &str); 22] = [
    (Registry::Crates, "tokio", "1.32.0", "1.38.0"),
    (Registry::Crates, "syn", "2.0.20", "2.0.70"),
    (Registry::Crates, "clap_builder", "4.3.0", "4.5.9"),
    (Registry::Crates, "libgit2-sys", "0.15.2+1.6.4", "0.17.0+1.8.1"),
    (Registry::Crates, "zstd-sys", "2.0.7+zstd.1.5.4", "2.0.12+zstd.1.5.6"),
    (Registry::PyPi, "django", "4.2", "5.0"),
    (Registry::PyPi, "flask", "2.2.0", "3.0.3"),
    (Registry::PyPi, "rich", "12.0.0", "13.7.1"),
    (Registry::PyPi, "sphinx", "7.0.0", "7.3.7"),
    (Registry::PyPi, "pytest", "7.4.0", "8.2.2"),
    (Registry::Npm, "eslint", "8.30.0", "8.57.0"),
    (Registry::Npm, "webpack", "5.80.0", "5.92.0"),
    (Registry::Npm, "svelte", "4.0.0", "4.2.18"),
    (Registry::Npm, "rxjs", "7.0.0", "7.8.1"),
    (Registry::Npm, "bootstrap", "5.1.0", "5.3.3"),
    (Registry::Npm, "jquery", "3.4.0", "3.7.1"),
    (Registry::Npm, "three", "0.150.0", "0.160.0"),
    (Registry::Crates, "curl-sys", "0.4.60+curl-7.88.1", "0.4.73+curl-8.8.0"),
    (Registry::Crates, "rustix", "0.37.20", "0.38.34"),
    (Registry::PyPi, "sympy", "1.11", "1.12"),
    (Registry::PyPi, "networkx", "3.0", "3.3"),
    (Registry::PyPi, "pygments", "2.14.0", "2.18.0"),
];
const EXTENSIONS: [&str; 17] = [
    "c", "cc", "cpp", "css", "go", "h", "html", "java", "js", "md", "py", "rb", "rs", "scss", "sh",
    "toml", "ts",
];

/// A seeded sample of at most `most` edits from each source.
pub(crate) fn edits(
    repo: Option<&Path>,
    packages: &[String],
    most: usize,
    seed: u64,
) -> Result<Vec<Edit>> {
    let sample = |mut edits: Vec<Edit>| {
        Rng::with_seed(seed).shuffle(&mut edits);
        edits.truncate(most);
        edits
    };
    if let Some(repo) = repo {
        return from_history(repo, 4 * most).map(sample);
    }
    let is_chosen =
        |name: &str| packages.is_empty() || packages.iter().any(|chosen| chosen == name);
    let releases: Vec<_> = RELEASES.iter().filter(|release| is_chosen(release.1)).collect();
    ensure!(releases.len() >= packages.len(), "not all of {packages:?} are pinned packages");
    let each = tools::in_parallel(releases.len(), |index| {
        let (registry, name, old, new) = *releases[index];
        between(name, &fetch(registry, name, old)?, &fetch(registry, name, new)?).map(sample)
    })?;
    Ok(each.into_iter().flatten().collect())
}

/// Source that people wrote, as opposed to what a build made of it.
fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
        && !path.iter().any(|name| name == "dist" || name == "build")
}

fn between(package: &str, old: &Path, new: &Path) -> Result<Vec<Edit>> {
    let mut edits = Vec::new();
    for entry in WalkDir::new(old).sort_by_file_name() {
        let entry = entry?;
        let path = entry.path().strip_prefix(old)?;
        if is_source(path)
            && let (Ok(before), Ok(after)) =
                (fs::read_to_string(entry.path()), fs::read_to_string(new.join(path)))
        {
            edits.extend(Edit::between(&format!("{package}/{}", path.display()), &before, &after));
        }
    }
    Ok(edits)
}

fn from_history(repo: &Path, enough: usize) -> Result<Vec<Edit>> {
    let git = |args: &[&str]| {
        let output =
            Command::new("git").arg("-C").arg(repo).args(args).stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "git {} failed in {}", args[0], repo.display());
        Ok(String::from_utf8(output.stdout).unwrap_or_default())
    };
    let mut edits = Vec::new();
    for line in
        git(&["log", "--no-merges", "--diff-filter=M", "--raw", "--no-abbrev", "--format="])?
            .lines()
    {
        let Some((fields, path)) = line.split_once('\t') else { continue };
        if let [_, _, old, new, _] = fields.split(' ').collect::<Vec<_>>()[..]
            && edits.len() < enough
            && is_source(Path::new(path))
        {
            edits.extend(Edit::between(
                path,
                &git(&["cat-file", "blob", old])?,
                &git(&["cat-file", "blob", new])?,
            ));
        }
    }
    Ok(edits)
}

/// Downloads a release with its registry's own client. Nothing in it is run.
fn fetch(registry: Registry, name: &str, version: &str) -> Result<PathBuf> {
    let release = format!("{name}-{version}");
    let cache = tools::cache_dir("replay")?;
    let directory = cache.join(&release);
    if directory.exists() {
        return Ok(directory);
    }
    let scratch = tempfile::tempdir_in(&cache)?;
    let quietly = |command: &mut Command| {
        tools::run(command.current_dir(scratch.path()).stdout(Stdio::null()))
    };
    let unpack = |archive: &Path| {
        quietly(
            Command::new("tar").args(["--strip-components=1", "-C", "files", "-xf"]).arg(archive),
        )
    };
    fs::create_dir(scratch.path().join("files"))?;
    match registry {
        Registry::PyPi => {
            let flags = [
                "--quiet",
                "--root-user-action=ignore",
                "--no-deps",
                "--no-compile",
                "--only-binary=:all:",
                "--target=files",
            ];
            quietly(
                Command::new("python3")
                    .args(["-m", "pip", "install"])
                    .args(flags)
                    .arg(format!("{name}=={version}")),
            )?;
        }
        Registry::Npm => {
            quietly(Command::new("npm").args([
                "pack",
                "--silent",
                "--ignore-scripts",
                &format!("{name}@{version}"),
            ]))?;
            unpack(format!("{release}.tgz").as_ref())?;
        }
        Registry::Crates => {
            quietly(tools::cargo().args([
                "info",
                "--quiet",
                "--registry=crates-io",
                &format!("{name}@{version}"),
            ]))?;
            let home = env::var_os("CARGO_HOME")
                .map(PathBuf::from)
                .or_else(|| Some(env::home_dir()?.join(".cargo")));
            let caches =
                fs::read_dir(home.context("cannot find Cargo's home")?.join("registry/cache"))?;
            let mut archives =
                caches.flatten().map(|cache| cache.path().join(format!("{release}.crate")));
            unpack(
                &archives
                    .find(|archive| archive.exists())
                    .with_context(|| format!("Cargo did not fetch {release}"))?,
            )?;
        }
    }
    fs::rename(scratch.path().join("files"), &directory)?;
    Ok(directory)
}
