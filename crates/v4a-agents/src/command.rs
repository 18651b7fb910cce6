//! The subcommands of `v4a` that this crate provides.

use clap::builder::PossibleValuesParser;

use crate::rules::Rules;
use crate::{Error, agents, install, log, status};

/// A subcommand of `v4a`.
#[derive(clap::Subcommand, Debug)]
pub enum Command {
    /// Put v4a inside coding agents, so that their edits are repaired or refused
    Install(InstallArgs),
    /// Take v4a out of coding agents again
    Uninstall(Selection),
    /// Show each agent's version, whether the hook is in place, and when it last ran
    Status,
    /// Show the agents' edits that were repaired or refused
    Log {
        /// How many of the latest entries to show
        #[arg(short = 'n', long, default_value_t = 30)]
        count: usize,
    },
    /// Answer an agent's tool call on stdin. `v4a install` has the agent run this
    Hook(HookArgs),
}

/// The agents that `install` or `uninstall` works on.
#[derive(clap::Args, Debug)]
pub struct Selection {
    /// Which agents [default: every agent that is found]
    #[arg(value_name = "AGENT", value_parser = PossibleValuesParser::new(agents::names()))]
    pub(crate) agents: Vec<String>,
    /// For the repository that holds the current directory, and not for the user
    #[arg(long)]
    pub(crate) project: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    pub(crate) dry_run: bool,
}

/// The arguments of `v4a install`.
#[derive(clap::Args, Debug)]
pub struct InstallArgs {
    #[command(flatten)]
    pub(crate) selection: Selection,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

/// The arguments of `v4a hook`.
#[derive(clap::Args, Debug)]
pub struct HookArgs {
    /// The agent that sends the call
    #[arg(value_parser = PossibleValuesParser::new(agents::names()))]
    pub(crate) agent: String,
    #[command(flatten)]
    pub(crate) rules: Rules,
}

impl HookArgs {
    /// The arguments of `v4a hook AGENT`, if there is an agent of that name.
    pub fn of_agent(name: &str) -> Option<Self> {
        agents::named(name).map(|_| Self { agent: name.to_owned(), rules: Rules::default() })
    }
}

/// What a command has to tell the user. One agent's failure does not stop the work on the others.
#[derive(Debug, Default)]
pub struct Report {
    /// For standard output.
    pub text: String,
    /// The command has failed if there are any.
    pub errors: Vec<Error>,
}

impl Report {
    /// Runs `v4a install`.
    pub fn of_install(args: &InstallArgs) -> Self {
        Self::of_each(install::install(&args.selection, &args.rules))
    }

    /// Runs `v4a uninstall`.
    pub fn of_uninstall(selection: &Selection) -> Self {
        Self::of_each(install::uninstall(selection))
    }

    /// Runs `v4a status`.
    pub fn of_status() -> Self {
        Self::of_each(Ok(vec![status::show()]))
    }

    /// Runs `v4a log`.
    pub fn of_log(count: usize) -> Self {
        Self::of_each(Ok(vec![log::show(count)]))
    }

    fn of_each(parts: Result<Vec<Result<String, Error>>, Error>) -> Self {
        let mut report = Self::default();
        for part in parts.unwrap_or_else(|error| vec![Err(error)]) {
            match part {
                Ok(text) => report.text += &text,
                Err(error) => report.errors.push(error),
            }
        }
        report
    }
}
