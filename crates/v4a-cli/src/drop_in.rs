//! `apply_patch`, whose arguments and messages are Codex's.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read};
use std::process::ExitCode;

use v4a::{Error, ErrorKind, Options, Profile, Workspace};

use crate::output::{self, fail, print, usage_error};
use crate::{hints, signals};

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
        let patch = match argument.map_or_else(|| read_stdin(&options), |patch| Ok(Some(patch))) {
            Ok(Some(patch)) => patch,
            Ok(None) => return usage_error(USAGE),
            Err(error) => return fail(error),
        };
        match Workspace::open(".", options).and_then(|workspace| signals::apply(&workspace, &patch))
        {
            Ok(report) => {
                // The patch is applied, so a closed stdout must not make the caller apply it again.
                let _ = output::write_stdout(report.to_string().as_bytes());
                ExitCode::SUCCESS
            }
            Err(error) => fail(hints::add(error.to_json(), hints::OF_DROP_IN).message),
        }
    })
}

/// `None` if stdin is empty. Unless envelopes are repaired, it must be UTF-8 and keeps any BOM.
fn read_stdin(options: &Options) -> Result<Option<String>, Error> {
    let mut patch = String::new();
    if options.parse.repair_envelope {
        patch = v4a::read_patch(io::stdin().lock(), options)?;
    } else {
        let mut limited = io::stdin().lock().take(options.parse.max_bytes as u64 + 1);
        let read = limited.read_to_string(&mut patch);
        let size = options.parse.max_bytes + 1 - limited.limit() as usize;
        options.parse.check_size(size).map_err(|error| Error::new(error, options))?;
        read.map_err(|error| Error::new(ErrorKind::Input(error), options))?;
    }
    Ok(Some(patch).filter(|patch| !patch.is_empty()))
}
