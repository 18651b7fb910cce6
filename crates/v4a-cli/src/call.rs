//! `v4a call`: a long-lived child process that answers tool calls.

use std::io::{self, BufRead, Read};
use std::process::ExitCode;

use v4a::{Cancel, Error, Handler, Options, Profile, Workspace};

use crate::args::Call;
use crate::output::{self, fail, print_json};
use crate::signals::Signals;

pub(crate) fn run(args: &Call) -> ExitCode {
    crate::with_profile(args.place.profile, Profile::Safe, |options| {
        // A patch grows when it is escaped as JSON, twice over in a function call.
        let longest_line = 3 * options.parse.max_bytes as u64;
        handler(args, options)
            .map_or_else(fail, |handler| output::status(serve(&handler, longest_line)))
    })
}

fn handler(args: &Call, options: Options) -> Result<Handler, Error> {
    let workspace = args.place.workspace(options)?;
    args.environment.iter().try_fold(Handler::new(workspace.clone()), |handler, (id, root)| {
        Ok(handler.with_environment(id, Workspace::open(root, workspace.options().clone())?))
    })
}

fn serve(handler: &Handler, longest_line: u64) -> io::Result<()> {
    let (mut input, signals) = (io::stdin().lock(), Signals::catch());
    while !signals.were_received() {
        let mut line = Vec::new();
        let length = input.by_ref().take(longest_line).read_until(b'\n', &mut line)? as u64;
        let call = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        if length == 0 {
            return Ok(());
        }
        let is_too_long = length == longest_line && !line.ends_with(b"\n");
        if is_too_long {
            // Its first bytes are broken JSON, which still gets a reply with the call's ID.
            let head = &call[..4096];
            let mut reply = handler.handle_json(&[head, b"\0"].concat(), &Cancel::new()).message;
            reply["output"] = format!(
                "The call is longer than the limit of {} MiB. Nothing was changed.",
                longest_line >> 20
            )
            .into();
            print_json(&reply)?;
            input.skip_until(b'\n')?;
        } else if !call.trim_ascii().is_empty() {
            print_json(&signals.defer(|cancel| handler.handle_json(call, cancel)).message)?;
        }
    }
    Err(io::Error::other("stopped by a signal"))
}
