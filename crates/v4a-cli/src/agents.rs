//! The commands that put v4a inside coding agents, and the hook that those agents run.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::process::{self, ExitCode};
use std::thread;

use v4a_agents::{Command, HookArgs, Report};

use crate::args::{self, Cli};
use crate::output::{fail, parse_arguments, print, print_json, usage_error};

pub(crate) fn run(command: Command) -> ExitCode {
    let report = match command {
        Command::Install(args) => Report::of_install(&args),
        Command::Uninstall(selection) => Report::of_uninstall(&selection),
        Command::Status => Report::of_status(),
        Command::Log { count } => Report::of_log(count),
        Command::Hook(args) => return answer(&args),
    };
    let mut status = print(report.text.as_bytes());
    for error in report.errors {
        status = fail(format_args!("v4a: {error}"));
    }
    status
}

/// `v4a hook`, given the arguments after those words. A bare agent's name needs no argument parser.
pub(crate) fn hook(args: impl Iterator<Item = OsString>) -> ExitCode {
    let args: Vec<_> = args.collect();
    if let [name] = &args[..]
        && let Some(args) = name.to_str().and_then(HookArgs::of_agent)
    {
        return answer(&args);
    }
    match parse_arguments::<Cli>().command {
        args::Command::Agents(command) => run(command),
        _ => usage_error("Usage: v4a hook AGENT"),
    }
}

/// Succeeds whatever happens, since an agent may take a failure for a refusal.
fn answer(args: &HookArgs) -> ExitCode {
    if io::stdin().is_terminal() {
        return usage_error(
            "An agent runs this, with its call on stdin. See `v4a install --help`.",
        );
    }
    // If no thread can be started, the agent's own time limit remains.
    let _ = thread::Builder::new().spawn(|| {
        thread::sleep(v4a_agents::TIME_LIMIT);
        // Holding the lock means that no answer is cut off halfway.
        let _stdout = io::stdout().lock();
        process::exit(0)
    });
    let mut message = Vec::new();
    if io::stdin().read_to_end(&mut message).is_ok()
        && let Some(reply) = v4a_agents::answer(args, &message)
    {
        let _ = print_json(&reply);
    }
    ExitCode::SUCCESS
}
