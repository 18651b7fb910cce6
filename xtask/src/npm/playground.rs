//! Builds the playground and opens it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{script, web};
use crate::tools;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only print where the page is
    #[arg(long)]
    no_open: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let page = write(&web::build()?)?;
    println!("{}", page.display());
    if !args.no_open && open::that_detached(&page).is_err() {
        println!("No browser could be started. Open that file in one.");
    }
    Ok(())
}

pub(super) fn write(built: &Path) -> Result<PathBuf> {
    let page = tools::target_dir().join("playground.html");
    tools::run(script("playground").arg(built).arg(&page))?;
    Ok(page)
}
