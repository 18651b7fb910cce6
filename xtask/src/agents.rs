//! Runs real coding agents against a scripted model: the scoreboard, and the tests of `v4a install`.
//!
//! It needs Linux, and no key. The agents are installed first. Then this program starts again in a
//! network namespace that has only loopback, where each agent gets an empty environment and a new
//! home directory.

mod bench;
mod checks;
mod drivers;
mod isolation;
mod model;
mod programs;
mod scoreboard;
mod session;
mod wire;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use self::drivers::Driver;
use self::programs::Programs;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Without one, runs the scoreboard
    #[command(subcommand)]
    task: Option<Task>,
    /// Only these agents
    #[arg(long, global = true, value_name = "NAMES", value_delimiter = ',')]
    agent: Vec<String>,
    /// A directory in which npm has installed the pinned agents [default: install them]
    #[arg(long, global = true, value_name = "DIR")]
    programs: Option<PathBuf>,
    /// The program to install in them [default: build it]
    #[arg(long, global = true, value_name = "PATH")]
    v4a: Option<PathBuf>,
    #[command(flatten)]
    scoreboard: scoreboard::Args,
}

#[derive(clap::Subcommand)]
enum Task {
    /// Test `v4a install` in the real agents
    Test {
        /// Run only the checks whose name contains this
        #[arg(long, value_name = "TEXT", default_value = "")]
        only: String,
    },
    /// Time `v4a hook` beside `v4a apply --dry-run`
    Bench {
        /// How often to run each
        #[arg(long, default_value_t = 500)]
        runs: usize,
    },
}

pub(crate) fn run(args: Args) -> Result<()> {
    let drivers = chosen_drivers(&args.agent)?;
    let prepare = || Programs::prepare(&drivers, args.programs.as_deref(), args.v4a.as_deref());
    match &args.task {
        Some(Task::Bench { runs }) => bench::run(args.v4a.as_deref(), *runs),
        Some(Task::Test { only }) => {
            let programs = prepare()?;
            isolation::run(|| checks::run(&drivers, &programs, only))
        }
        None => {
            let programs = prepare()?;
            let board = scoreboard::Board::prepare(&args.scoreboard, args.agent.is_empty())?;
            isolation::run(|| board.run(&drivers, &programs))
        }
    }
}

fn chosen_drivers(names: &[String]) -> Result<Vec<&'static dyn Driver>> {
    let all = drivers::all();
    for name in names {
        ensure!(all.iter().any(|it| it.about().agent == name), "there is no agent {name:?}");
    }
    let is_chosen = |agent: &str| names.is_empty() || names.iter().any(|name| name == agent);
    Ok(all.into_iter().filter(|driver| is_chosen(driver.about().agent)).collect())
}
