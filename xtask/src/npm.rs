//! Builds the npm packages: `v4a`, and one for each platform with its addon and programs.

mod check;
pub(crate) mod playground;
mod web;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;
use serde_json::{Value, json};

use crate::platform::{Build, PLATFORMS, Platform};
use crate::tools::{self, VERSION};

/// Empty unless `.github/name-repository.sh` has run.
pub(crate) const REPOSITORY: &str = env!("CARGO_PKG_REPOSITORY");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the tarballs go
    dir: PathBuf,
    /// Leave the addon and the programs unoptimised, which is much quicker
    #[arg(long)]
    debug: bool,
    /// Then lint the source, install the tarball and test it
    #[arg(long)]
    test: bool,
    /// Then install the tarball and time it beside the Agents SDK's applyDiff
    #[arg(long, conflicts_with = "debug")]
    bench: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    fs::create_dir_all(&args.dir)?;
    let dir = std::path::absolute(&args.dir)?;
    let (platform, build) =
        (Platform::of_this_machine()?, if args.debug { Build::Debug } else { Build::Release });
    pack_platform(platform, build, &dir)?;
    let tarball = pack_main(Some(platform), &dir)?;
    println!("{}", tarball.display());
    if args.test {
        check::test(&tarball)?;
    }
    if args.bench {
        check::bench(&tarball)?;
    }
    Ok(())
}

pub(crate) fn pack_platform(platform: Platform, build: Build, into: &Path) -> Result<()> {
    let stage = tools::fresh_dir(&stage_of(platform))?;
    fs::copy(platform.build_addon(build)?, stage.join("v4a.node"))?;
    // The main package starts `apply_patch` for `applypatch` too.
    for program in platform
        .build_programs(build)?
        .iter()
        .filter(|it| it.file_stem().is_some_and(|name| name != "applypatch"))
    {
        tools::copy_into(program, &stage)?;
    }
    let description = format!("The addon and the programs of v4a, for {}", platform.target);
    let readme = format!("# v4a\n\n{description}. The package `v4a` installs this one.\n");
    fs::write(stage.join("README.md"), readme)?;
    fs::write(stage.join("package.json"), "{}")?;
    let mut fields = json!({
        "name": package_name(platform),
        "description": description,
        "license": env!("CARGO_PKG_LICENSE"),
        "os": [platform.os],
        "cpu": [platform.cpu],
        "preferUnplugged": true,
        "publishConfig": {"access": "public"},
    });
    if let Some(libc) = platform.libc {
        fields["libc"] = json!([libc]);
    }
    pack(&stage, fields, into)
}

/// With a platform's package inside it, the tarball installs where no registry has that package.
/// [`pack_platform`] must have run for it.
pub(crate) fn pack_main(bundled: Option<Platform>, into: &Path) -> Result<PathBuf> {
    let (built, stage) = (web::build()?, tools::fresh_dir("npm/v4a")?);
    tools::run(script("build").arg(built).arg(stage.join("dist")))?;
    let published = source().join("published");
    tools::copy_into(&published.join("README.md"), &stage)?;
    tools::copy_into(&published.join("package.json"), &stage)?;
    let all = Value::from_iter(PLATFORMS.map(|it| (package_name(it), VERSION)));
    let mut fields = json!({"optionalDependencies": all});
    if let Some(platform) = bundled {
        let name = package_name(platform);
        let inside = stage.join("node_modules").join(&name);
        fs::create_dir_all(&inside)?;
        for file in tools::cache_dir(&stage_of(platform))?.read_dir()? {
            tools::copy_into(&file?.path(), &inside)?;
        }
        fields =
            json!({"optionalDependencies": {name.clone(): VERSION}, "bundleDependencies": [name]});
    }
    pack(&stage, fields, into)?;
    Ok(into.join(tarball_name("v4a")))
}

/// npm itself adds the fields to the manifest, since the order of its `exports` must stay.
fn pack(stage: &Path, mut fields: Value, into: &Path) -> Result<()> {
    tools::copy_licences(stage)?;
    fields["version"] = VERSION.into();
    if !REPOSITORY.is_empty() {
        fields["repository"] = json!({"type": "git", "url": format!("git+{REPOSITORY}.git")});
    }
    let settings =
        fields.as_object().into_iter().flatten().map(|(key, value)| format!("{key}={value}"));
    tools::run(npm().current_dir(stage).args(["pkg", "set", "--json"]).args(settings))?;
    tools::run(
        npm()
            .current_dir(stage)
            .args(["pack", "--pack-destination"])
            .arg(into)
            .stdout(Stdio::null()),
    )
}

/// npm takes a row of similar names for spam, unless they have a scope.
pub(crate) fn package_name(Platform { os, cpu, libc, .. }: Platform) -> String {
    match libc {
        Some("glibc") => format!("@v4a/{os}-{cpu}-gnu"),
        Some(libc) => format!("@v4a/{os}-{cpu}-{libc}"),
        None => format!("@v4a/{os}-{cpu}"),
    }
}

/// As `npm pack` names it.
pub(crate) fn tarball_name(package: &str) -> String {
    format!("{}-{VERSION}.tgz", package.trim_start_matches('@').replace('/', "-"))
}

fn stage_of(platform: Platform) -> String {
    format!("npm/{}", platform.target)
}

fn source() -> PathBuf {
    tools::workspace_root().join("crates/v4a-js")
}

pub(crate) fn npm() -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(source()).arg("--loglevel=error");
    npm
}

/// A script of `package.json`. The caller adds its arguments.
fn script(name: &str) -> Command {
    let mut npm = npm();
    npm.args(["run", "--silent", name, "--"]);
    npm
}
