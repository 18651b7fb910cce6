//! What the programs `v4a`, `apply_patch`, `applypatch` and `v4a-mcp` share. This is not an interface: use
//! the crate `v4a`.

mod agents;
mod apply;
mod args;
mod call;
mod diff;
mod drop_in;
mod hints;
mod lines;
mod output;
mod pipe;
mod recover;
mod signals;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use clap::CommandFactory;
use serde_json::json;
use v4a::json::Parsed;
use v4a::{Options, Profile};

use self::args::{Cli, Command, Tool, ToolSpec};
#[doc(hidden)]
pub use self::drop_in::drop_in;
use self::output::{print, usage_error};
#[doc(hidden)]
pub use self::{
    lines::{Line, longest_line, read_line},
    output::{parse_arguments, print_json},
    signals::Signals,
};

#[doc(hidden)]
pub fn main() -> ExitCode {
    let mut args = std::env::args_os().skip(1);
    // Harnesses make these calls for every edit, and the argument parser costs a third of a run.
    match args.next() {
        Some(first) if first == "--codex-run-as-apply-patch" => return drop_in(args),
        Some(first) if first == "apply" => {
            if let Some(plain) = args::Apply::plain(&Vec::from_iter(args)) {
                return apply::run(&plain);
            }
        }
        Some(first) if first == "hook" => return agents::hook(args),
        _ => {}
    }
    match parse_arguments::<Cli>().command {
        Command::Apply(args) => apply::run(&args),
        Command::Call(args) => call::run(&args),
        Command::Diff { old: Some(old), new: Some(new), .. } => diff::run(&old, &new),
        Command::Diff { old, .. } => diff::convert(old.as_deref()),
        Command::Detect { profile, argv } => {
            with_profile(profile, Profile::Safe, |options| detect(&argv, &options))
        }
        Command::Parse { patch_file, profile } => {
            with_profile(profile, Profile::Safe, |options| parse(patch_file.as_deref(), &options))
        }
        Command::Recover { directory } => recover::run(&directory),
        Command::ToolSpec { kind, tool } => tool_spec(kind, tool),
        Command::Agents(command) => agents::run(command),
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

fn tool_spec(kind: ToolSpec, tool: Tool) -> ExitCode {
    let api = match (kind, tool) {
        (ToolSpec::Instructions, Tool::Patch) => return print(v4a::instructions().as_bytes()),
        (ToolSpec::Freeform, Tool::Patch) => return print_definition(&v4a::freeform_tool()),
        (ToolSpec::Freeform | ToolSpec::Instructions, Tool::Replace | Tool::Write) => {
            return usage_error("Only the patch tool has a freeform definition and instructions.");
        }
        (ToolSpec::Of(api), _) => api,
    };
    print_definition(&match tool {
        Tool::Patch => v4a::patch_tool(api),
        Tool::Replace => v4a::replace_tool(api),
        Tool::Write => v4a::write_tool(api),
    })
}

fn print_definition(definition: &serde_json::Value) -> ExitCode {
    print(format!("{definition:#}\n").as_bytes())
}

fn detect(argv: &[String], options: &Options) -> ExitCode {
    let mut verdict = match v4a::detect(argv, options) {
        Ok(Some(call)) => {
            json!({"kind": "patch", "patch": call.patch, "workdir": call.workdir, "environment_id": call.environment_id})
        }
        Ok(None) => json!({"kind": "not_patch"}),
        Err(error) => json!({"kind": "error", "message": error.to_string()}),
    };
    verdict.sort_all_objects();
    output::status(print_json(&verdict))
}

fn parse(patch_file: Option<&Path>, options: &Options) -> ExitCode {
    if patch_file.is_none() && io::stdin().is_terminal() {
        return usage_error("Usage: v4a parse [PATCH_FILE]\nGive the patch as a file or on stdin.");
    }
    let parsed = apply::read(patch_file, options).and_then(|text| {
        let mut parsed = json!(Parsed::of(&v4a::parse(&text, options)?));
        parsed["version"] = 1.into();
        parsed["ok"] = true.into();
        parsed.sort_all_objects();
        Ok(parsed)
    });
    match parsed {
        Ok(parsed) => output::status(print_json(&parsed)),
        Err(error) => {
            output::status(print_json(&error.to_json()));
            ExitCode::FAILURE
        }
    }
}
