//! Builds the playground and opens it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{REPOSITORY, npm, script, web};
use crate::{install, tools};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only print where the page is
    #[arg(long)]
    no_open: bool,
    /// Take a picture of its first screen in Chromium, as PNG, and do not open it
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Time it in Chromium on a large replacement, and do not open it
    #[arg(long, conflicts_with = "picture")]
    bench: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let page = write(&web::build()?)?;
    println!("{}", page.display());
    if let Some(picture) = args.picture {
        install_chromium()?;
        tools::run(script("picture").arg(&page).arg(std::path::absolute(picture)?))?;
    } else if args.bench {
        install_chromium()?;
        let benchmark = ["exec", "--no", "--", "tsx", "scripts/playground-bench.ts"];
        tools::run(npm().args(benchmark).arg(&page))?;
    } else if !args.no_open && open::that_detached(&page).is_err() {
        println!("No browser could be started. Open that file in one.");
    }
    Ok(())
}

pub(super) fn write(built: &Path) -> Result<PathBuf> {
    let page = tools::target_dir().join("playground.html");
    tools::run(script("playground").arg(built).arg(&page).arg(REPOSITORY))?;
    Ok(page)
}

pub(super) fn install_chromium() -> Result<()> {
    if std::env::var_os("V4A_BROWSER").is_some() {
        return Ok(());
    }
    install::from_debian("chromium", &["chromium"])
}
