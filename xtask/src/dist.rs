//! Builds a release: archives, wheels, npm packages, crates and their checksums.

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

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Where the files go
    dir: PathBuf,
    /// Targets, or `common` for the crates and the main npm package [default: this machine's and
    /// `common`, which are then tried without Rust]
    #[arg(long, value_delimiter = ',', value_name = "PARTS")]
    only: Vec<String>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let targets = args.only.iter().filter(|part| *part != COMMON);
    let platforms = targets.map(|target| Platform::named(target)).collect::<Result<Vec<_>>>()?;
    fs::create_dir_all(&args.dir)?;
    let dir = std::path::absolute(&args.dir)?;
    for platform in platforms {
        archive(platform, &dir)?;
        wheel(platform, &dir)?;
        npm::pack_platform(platform, Build::Portable, &dir)?;
    }
    if args.only.iter().any(|part| part == COMMON) {
        npm::pack_main(None, &dir)?;
        crates(&dir)?;
    }
    if args.only.is_empty() {
        let platform = Platform::of_this_machine()?;
        trial::of_archive(&archive(platform, &dir)?)?;
        trial::of_wheel(&wheel(platform, &dir)?)?;
        let addon = npm::pack_platform(platform, Build::Portable, &dir)?;
        trial::of_npm_package(&npm::pack_main(Some(&addon), &dir)?)?;
        crates(&dir)?;
    }
    write_checksums(&dir)
}

fn archive(platform: Platform, into: &Path) -> Result<PathBuf> {
    let name = format!("v4a-{VERSION}-{}", platform.target_of_programs());
    let stage = tools::fresh_dir(&format!("dist/{name}"))?;
    copy_programs(platform, &stage)?;
    tools::copy_licences(&stage)?;
    tools::copy_into(&tools::workspace_root().join("README.md"), &stage)?;
    // Python packs both kinds alike on every system, and the wheels need it anyway.
    let (module, suffix) =
        if platform.os == "win32" { ("zipfile", "zip") } else { ("tarfile", "tar.gz") };
    let archive = into.join(format!("{name}.{suffix}"));
    let mut pack = Command::new(install::PYTHON);
    pack.current_dir(tools::cache_dir("dist")?).args(["-m", module, "--create"]);
    tools::run(pack.arg(&archive).arg(name))?;
    Ok(archive)
}

/// maturin packs either a module or programs, so the programs are added to its wheel.
fn wheel(platform: Platform, into: &Path) -> Result<PathBuf> {
    let python = install::from_pypi(&["maturin==1.16.0", "wheel==0.48.0"])?;
    let [built, unpacked, packed] =
        ["built", "unpacked", "packed"].map(|name| tools::fresh_dir(&format!("dist/wheel-{name}")));
    let (built, unpacked, packed) = (built?, unpacked?, packed?);
    let mut maturin = toolchain::caller_of_cargo_for(platform.target, &python.join("maturin"))?;
    maturin.args(["build", "--quiet", "--locked", "--release", "--target", platform.target]);
    maturin.args(["--manifest-path", "crates/v4a-python/Cargo.toml", "--out"]).arg(&built);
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
    let wheel = only_entry(&packed)?;
    tools::copy_into(&wheel, into)?;
    Ok(wheel)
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
