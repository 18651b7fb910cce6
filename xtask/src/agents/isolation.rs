//! Keeps the agents off the network. By default each of them reaches for its maker's servers.

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use crate::{install, tools};

const MARK: &str = "V4A_XTASK_IS_ISOLATED";

/// Whether this is the second start of the program, when all downloads are done.
pub(super) fn is_inside() -> bool {
    env::var_os(MARK).is_some()
}

/// Runs the task in a network namespace that has only loopback, by starting this program again.
pub(super) fn run(task: impl FnOnce() -> Result<()>) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "the agents are run only on Linux, in a network namespace");
    if is_inside() {
        ensure_no_route()?;
        tools::run(Command::new("ip").args(["link", "set", "lo", "up"]))?;
        return task();
    }
    install::from_debian("ip", &["iproute2"])?;
    let may_unshare = Command::new("unshare").args(["--net", "true"]).output()?.status.success();
    let mut unshare = Command::new("unshare");
    if !may_unshare {
        unshare.arg("--map-root-user");
    }
    unshare.arg("--net").arg(env::current_exe()?).args(env::args_os().skip(1)).env(MARK, "1");
    let status = unshare.status().context("cannot start unshare")?;
    ensure!(status.success(), "the run of the agents failed");
    Ok(())
}

fn ensure_no_route() -> Result<()> {
    let routes = fs::read_to_string("/proc/net/route")?;
    ensure!(routes.lines().count() <= 1, "{MARK} is set, but this network has a way out");
    Ok(())
}
