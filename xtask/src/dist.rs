//! Builds a release: archives, wheels, an sdist, npm packages, crates and their checksums.

mod contents;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use crate::platform::{Build, Platform};
use crate::tools::{self, VERSION};
use crate::{install, npm, toolchain};

const CHECKSUMS: &str = "SHA256SUMS";
const COMMON: &str = "common";
const MATURIN: &str = "maturin==1.16.0";
const PYTHON_MANIFEST: &str = "crates/v4a-python/Cargo.toml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the files go
    dir: PathBuf,
    /// Targets, or `common` for the crates, the sdist and the main npm package [default: this
    /// machine's and `common`]
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<String>,
    /// Build nothing, and try this machine's packages of the whole release that is in DIR
    #[arg(long = "try", conflicts_with = "only")]
    only_try: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let dir = std::path::absolute(&args.dir)?;
    let this_machine = Platform::of_this_machine();
    if args.only_try {
        let platform = this_machine?;
        trial::of_platform(platform, &dir)?;
        return trial::of_npm_package(Some(platform), &dir);
    }
    let has_common = args.only.is_empty() || args.only.iter().any(|part| part == COMMON);
    let bundled = args.only.is_empty().then(Platform::of_this_machine).transpose()?;
    let targets = args.only.iter().filter(|part| *part != COMMON);
    let named = targets.map(|target| Platform::named(target)).collect::<Result<Vec<_>>>()?;
    fs::create_dir_all(&dir)?;
    for platform in named.into_iter().chain(bundled) {
        archive(platform, &dir)?;
        wheel(platform, &dir)?;
        npm::pack_platform(platform, Build::Portable, &dir)?;
        if this_machine.as_ref().is_ok_and(|it| *it == platform) {
            trial::of_platform(platform, &dir)?;
        } else {
            println!("not tried: {}. Run `dist DIR --try` on such a machine", platform.target);
        }
    }
    if has_common {
        npm::pack_main(bundled, &dir)?;
        match bundled {
            Some(_) => trial::of_npm_package(None, &dir)?,
            None => trial::of_npm_package_without_addon(&dir)?,
        }
        trial::of_sdist(&sdist(&dir)?)?;
        crates(&dir)?;
    }
    contents::check(&dir)?;
    write_checksums(&dir)
}

fn archive(platform: Platform, into: &Path) -> Result<()> {
    let name = platform.archive_stem();
    let stage = tools::fresh_dir(&format!("dist/{name}"))?;
    copy_programs(platform, &stage)?;
    tools::copy_licences(&stage)?;
    tools::copy_into(&tools::workspace_root().join("README.md"), &stage)?;
    // Python packs both kinds alike on every system, and the wheels need it anyway.
    let (module, suffix) = platform.archive_format();
    let archive = into.join(format!("{name}.{suffix}"));
    let mut pack = Command::new(install::PYTHON);
    pack.current_dir(tools::cache_dir("dist")?).args(["-m", module, "--create"]);
    tools::run(pack.arg(archive).arg(name))
}

/// maturin packs either a module or programs, so the programs are added to its wheel.
fn wheel(platform: Platform, into: &Path) -> Result<()> {
    let python = install::from_pypi(&[MATURIN, "wheel==0.48.0"])?;
    let [built, unpacked, packed] =
        ["built", "unpacked", "packed"].map(|name| tools::fresh_dir(&format!("dist/wheel-{name}")));
    let (built, unpacked, packed) = (built?, unpacked?, packed?);
    let mut maturin = toolchain::caller_of_cargo_for(platform.target, &python.join("maturin"))?;
    maturin.args(["build", "--quiet", "--locked", "--release", "--target", platform.target]);
    maturin.args(["--manifest-path", PYTHON_MANIFEST, "--out"]).arg(&built);
    if let Some(libc) = platform.libc {
        maturin = platform.with_zig(maturin)?;
        let tag = if libc == "glibc" { "manylinux2014" } else { "musllinux_1_2" };
        maturin.args(["--zig", "--compatibility", tag]);
    }
    tools::run(&mut maturin)?;

    let wheel = |verb: &str, from: &Path, option: &str, to: &Path| {
        let mut wheel = Command::new(python.join("wheel"));
        tools::run(wheel.arg(verb).arg(only_entry(from)?).arg(option).arg(to).stdout(Stdio::null()))
    };
    wheel("unpack", &built, "--dest", &unpacked)?;
    let scripts = only_entry(&unpacked)?.join(format!("v4a-{VERSION}.data/scripts"));
    fs::create_dir_all(&scripts)?;
    copy_programs(platform, &scripts)?;
    wheel("pack", &unpacked, "--dest-dir", &packed)?;
    tools::copy_into(&only_entry(&packed)?, into)
}

fn sdist(into: &Path) -> Result<PathBuf> {
    let mut maturin = Command::new(install::from_pypi(&[MATURIN])?.join("maturin"));
    maturin.current_dir(tools::workspace_root());
    tools::run(maturin.args(["sdist", "--manifest-path", PYTHON_MANIFEST, "--out"]).arg(into))?;
    Ok(into.join(format!("v4a-{VERSION}.tar.gz")))
}

/// cargo builds each crate from its archive, which proves that the archive is whole.
fn crates(into: &Path) -> Result<()> {
    let packages = tools::PUBLISHED_CRATES.into_iter().flat_map(|name| ["--package", name]);
    tools::run(
        tools::cargo().args(["package", "--quiet", "--locked", "--allow-dirty"]).args(packages),
    )?;
    tools::PUBLISHED_CRATES.into_iter().try_for_each(|name| {
        tools::copy_into(&tools::target_dir().join(format!("package/{name}-{VERSION}.crate")), into)
    })
}

fn copy_programs(platform: Platform, into: &Path) -> Result<()> {
    platform.build_programs(Build::Portable)?.iter().try_for_each(|it| tools::copy_into(it, into))
}

fn only_entry(dir: &Path) -> Result<PathBuf> {
    Ok(dir.read_dir()?.next().with_context(|| format!("{} is empty", dir.display()))??.path())
}

/// In the format that `sha256sum --check` reads.
fn write_checksums(dir: &Path) -> Result<()> {
    let mut lines = String::new();
    for entry in walkdir::WalkDir::new(dir).min_depth(1).max_depth(1).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() != CHECKSUMS {
            lines.extend(
                Sha256::digest(fs::read(entry.path())?).iter().map(|byte| format!("{byte:02x}")),
            );
            lines += &format!("  {}\n", entry.file_name().display());
        }
    }
    print!("{lines}");
    Ok(fs::write(dir.join(CHECKSUMS), lines)?)
}
