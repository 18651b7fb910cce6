//! `apply_patch`, whose arguments and messages are Codex's.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use v4a::{Error, ErrorKind, Options, Profile, Report, Workspace};

use crate::output::{self, fail, print, usage_error};
use crate::{apply, hints, pipe, signals};

const USAGE: &str = "Usage: apply_patch 'PATCH'\n       echo 'PATCH' | apply_patch";
const HELP: &str = "
Applies a patch (*** Begin Patch ... *** End Patch) in the current directory, as Codex does.
Set V4A_PROFILE=safe to refuse ambiguous hunks, repair small slips and apply all or nothing.

Exit status: 0 on success, 1 on any failure, 2 on wrong usage.
";

/// Runs `apply_patch` with these arguments.
pub fn drop_in(mut args: impl Iterator<Item = OsString>) -> ExitCode {
    let argument = match args.next().map(OsString::into_string).transpose() {
        Ok(argument) => argument,
        Err(_) => return fail("Error: apply_patch requires a UTF-8 PATCH argument."),
    };
    match argument.as_deref() {
        _ if args.next().is_some() => {
            return usage_error("Error: apply_patch accepts exactly one argument.");
        }
        Some("--help") => return print(format!("{USAGE}\n{HELP}").as_bytes()),
        Some("--version") => {
            return print(
                concat!("apply_patch (v4a) ", env!("CARGO_PKG_VERSION"), "\n").as_bytes(),
            );
        }
        None if io::stdin().is_terminal() => return usage_error(USAGE),
        _ => {}
    }
    crate::with_profile(None, Profile::Codex, |options| {
        let patch = match argument.map_or_else(|| read_stdin(&options), Ok) {
            Ok(patch) => patch,
            Err(status) => return status,
        };
        match apply_here(&patch, options) {
            Ok(report) => {
                // The patch is applied, so a closed stdout must not make the caller apply it again.
                let _ = output::write_stdout(report.to_string().as_bytes());
                ExitCode::SUCCESS
            }
            Err(error) => fail(hints::add(error.to_json(), hints::OF_DROP_IN).message),
        }
    })
}

fn apply_here(text: &str, options: Options) -> Result<Report, Error> {
    let workspace = Workspace::open(".", options)?;
    signals::apply(&workspace, &v4a::parse(text, workspace.options())?)
}

/// The patch, or the exit status once the failure has been told.
fn read_stdin(options: &Options) -> Result<String, ExitCode> {
    // To decode UTF-16 or to drop a byte order mark is to repair the patch.
    let patch = if options.parse.repairs {
        apply::read_stdin(options).map_err(fail)?
    } else {
        read_as_codex_does(options).map_err(fail)?
    };
    if patch.is_empty() { Err(usage_error(USAGE)) } else { Ok(patch) }
}

/// It must be UTF-8, and keeps any BOM. On Windows, where PowerShell is the likely cause, the
/// refusal of either says so after Codex's words.
fn read_as_codex_does(options: &Options) -> Result<String, String> {
    let mut bytes = Vec::new();
    let limit = (options.parse.max_bytes as u64).saturating_add(1);
    let read = io::stdin().lock().take(limit).read_to_end(&mut bytes);
    options
        .parse
        .check_size(bytes.len())
        .map_err(|error| Error::new(error, options).to_string())?;
    let hint = pipe::encoding_hint(&bytes).filter(|_| cfg!(windows));
    let patch = read
        .and_then(|_| io::read_to_string(&bytes[..]))
        .map_err(|error| Error::new(ErrorKind::Input(error), options));
    match hint {
        None => patch.map_err(|error| error.to_string()),
        Some(hint) => patch
            .and_then(|patch| v4a::parse(&patch, options).map(drop).map(|()| patch.clone()))
            .map_err(|error| format!("{error}\n\nHint: {hint}.")),
    }
}
