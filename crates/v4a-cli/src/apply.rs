//! `v4a apply`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use v4a::json::{Edit, Outcome};
use v4a::{Error, ErrorKind, Options, Patch, Profile, Wording};

use crate::args::Apply;
use crate::output::{self, fail, print_json, usage_error};
use crate::{hints, pipe, signals};

const USAGE: &str = "\
Usage: v4a apply [OPTIONS] [PATCH_FILE]
Give the patch as a file or on stdin. 'v4a apply --help' lists the options.";

/// The forms in which a success is told.
enum Told {
    Json(Outcome),
    Diff { diff: Vec<u8>, summary: String },
    Summary(String),
}

pub(crate) fn run(args: &Apply) -> ExitCode {
    crate::with_profile(args.place.profile, Profile::Safe, |mut options| {
        if args.diff {
            options.apply.max_recorded_bytes = options.apply.max_file_bytes;
        }
        if args.patch_file.is_none() && io::stdin().is_terminal() {
            return usage_error(USAGE);
        }
        let result = match read(args.patch_file.as_deref(), &options) {
            Ok(patch) if patch.is_empty() && args.patch_file.is_none() && !args.json => {
                return usage_error(USAGE);
            }
            patch => patch.and_then(|patch| apply(args, &patch, options)),
        };
        // Once the patch is applied, a failure to say so must not make the caller apply it again.
        let written = match result {
            Ok(Told::Json(outcome)) => print_json(&outcome),
            Ok(Told::Summary(summary)) => output::write_stdout(summary.as_bytes()),
            Ok(Told::Diff { diff, summary }) => {
                output::write_stderr(&summary);
                output::print_diff(&diff)
            }
            Err(error) => return tell_failure(args, &error),
        };
        let status = output::status(written);
        if args.dry_run { status } else { ExitCode::SUCCESS }
    })
}

fn tell_failure(args: &Apply, error: &Error) -> ExitCode {
    let outcome = hints::add(error.to_json(), hints::OF_APPLY);
    let remaining = args.diff.then(|| error.git_diff());
    output::status(match (args.json, remaining) {
        (true, Some(diff)) => print_json(&outcome.clone().with_diff(&diff)),
        (true, None) => print_json(&outcome),
        (false, diff) => output::print_diff(&diff.unwrap_or_default()),
    });
    if args.json { ExitCode::FAILURE } else { fail(outcome.message) }
}

pub(crate) fn read(patch_file: Option<&Path>, options: &Options) -> Result<String, Error> {
    let Some(path) = patch_file.filter(|path| path.as_os_str() != "-") else {
        return read_stdin(options);
    };
    // Codex's wording would speak of stdin.
    let mut options = options.clone();
    options.wording = Wording::Detailed;
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
    let file =
        File::open(path).map_err(|error| Error::new(ErrorKind::Input(named(error)), &options))?;
    v4a::read_patch(file, &options)
}

/// Only on Windows can stdin come from Windows PowerShell.
pub(crate) fn read_stdin(options: &Options) -> Result<String, Error> {
    let patch = v4a::read_patch(io::stdin().lock(), options)?;
    if cfg!(windows) && options.parse.repairs {
        pipe::check_characters(&patch)
            .map_err(|error| Error::new(ErrorKind::Input(error), options))?;
    }
    Ok(patch)
}

fn apply(args: &Apply, text: &str, options: Options) -> Result<Told, Error> {
    let workspace = args.place.workspace(options)?;
    let patch = match args.edits {
        true => parse_edits(text, workspace.options())?,
        false => v4a::parse(text, workspace.options())?,
    };
    if args.dry_run {
        let plan = workspace.plan_parsed(&patch)?;
        return Ok(tell(args, &plan, || plan.to_json(), || plan.diff()));
    }
    let report = signals::apply(&workspace, &patch)?;
    let told = tell(args, &report, || report.to_json(), || report.git_diff());
    // The process is about to end, which frees the files' contents faster than dropping would.
    std::mem::forget(report);
    Ok(told)
}

fn parse_edits(json: &str, options: &Options) -> Result<Patch<'static>, Error> {
    let edits: Vec<Edit> = serde_json::from_str(json).map_err(|error| {
        Error::new(ErrorKind::BadCall(format!("not a JSON list of edits: {error}")), options)
    })?;
    Ok(edits.into_iter().map(Patch::from).collect())
}

/// Only the forms that were asked for are worked out.
fn tell(
    args: &Apply,
    summary: &impl ToString,
    json: impl Fn() -> Outcome,
    diff: impl Fn() -> Vec<u8>,
) -> Told {
    match (args.json, args.diff) {
        (true, true) => Told::Json(json().with_diff(&diff())),
        (true, false) => Told::Json(json()),
        (false, true) => Told::Diff { diff: diff(), summary: summary.to_string() },
        (false, false) => Told::Summary(summary.to_string()),
    }
}
