//! What the programs `v4a`, `apply_patch` and `applypatch` share. This is not an interface: use
//! the crate `v4a`.

mod apply;
mod args;
mod call;
mod drop_in;
mod output;
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use serde_json::json;
use v4a::{Options, Profile, Workspace};

use self::args::{Cli, Command, ToolSpec};
#[doc(hidden)]
pub use self::drop_in::drop_in;
use self::output::{fail, print, print_json, usage_error};

#[doc(hidden)]
pub fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    // Harnesses make these two calls for every edit, and the argument parser costs a third of a run.
    match args.next() {
        Some(first) if first == "--codex-run-as-apply-patch" => return drop_in(args),
        Some(first) if first == "apply" && args.len() == 0 => {
            return apply::run(&args::Apply::default());
        }
        _ => {}
    }
    match Cli::parse().command {
        Command::Apply(args) => apply::run(&args),
        Command::Call(args) => call::run(&args),
        Command::Diff { old, new } => {
            v4a::diff_paths(old, new).map_or_else(fail, |patch| print(patch.as_bytes()))
        }
        Command::Detect { profile, argv } => {
            with_profile(profile, Profile::Safe, |options| detect(&argv, &options))
        }
        Command::Recover { directory } => recover(&directory).unwrap_or_else(fail),
        Command::ToolSpec { kind: ToolSpec::Freeform } => {
            print(format!("{:#}\n", v4a::freeform_tool()).as_bytes())
        }
        Command::ToolSpec { kind: ToolSpec::Function } => {
            print(format!("{:#}\n", v4a::function_tool()).as_bytes())
        }
        Command::ToolSpec { kind: ToolSpec::Instructions } => print(v4a::instructions().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "v4a", &mut script);
            print(&script)
        }
    }
}

/// Runs the task under the profile of the flag, else of `V4A_PROFILE`, else the default.
fn with_profile(
    flag: Option<Profile>,
    default: Profile,
    task: impl FnOnce(Options) -> ExitCode,
) -> ExitCode {
    let named = std::env::var_os("V4A_PROFILE").filter(|name| !name.is_empty());
    match flag.map(Ok).or_else(|| Some(named?.to_string_lossy().parse())).unwrap_or(Ok(default)) {
        Ok(profile) => {
            let mut options = Options::from(profile);
            // Only a diff needs the content of deleted files.
            options.apply.max_recorded_bytes = 1 << 20;
            task(options)
        }
        Err(error) => usage_error(format_args!("V4A_PROFILE: {error}")),
    }
}

fn detect(argv: &[String], options: &Options) -> ExitCode {
    let verdict = match v4a::detect(argv, options) {
        Ok(Some(call)) => {
            json!({"kind": "patch", "patch": call.patch, "workdir": call.workdir, "environment_id": call.environment_id})
        }
        Ok(None) => json!({"kind": "not_patch"}),
        Err(error) => json!({"kind": "error", "message": error.to_string()}),
    };
    output::status(print_json(&verdict))
}

fn recover(directory: &std::path::Path) -> Result<ExitCode, v4a::Error> {
    let Some(recovery) = Workspace::open(directory, Options::safe())?.sweep()? else {
        return Ok(print(b"Nothing to recover.\n"));
    };
    let done = if recovery.undone { "Undid" } else { "Tidied up after" };
    let mut text = format!("{done} an interrupted patch.\n");
    for (path, kept) in &recovery.left_alone {
        text += &format!("{} was edited since, and is left as it is.\n", path.display());
        if let Some(kept) = kept {
            text += &format!("  Its earlier content is in {}.\n", kept.display());
        }
    }
    Ok(print(v4a::printable(&text).as_bytes()))
}
