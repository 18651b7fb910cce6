//! `v4a call`: a long-lived child process that answers tool calls.

use std::io;
use std::process::ExitCode;

use serde_json::json;
use v4a::{Error, Options, Profile, Reply, Session, Workspace};

use crate::args::Call;
use crate::hints;
use crate::lines::{Line, longest_line, read_line};
use crate::output::{self, fail, print_json};
use crate::signals::Signals;

pub(crate) fn run(args: &Call) -> ExitCode {
    crate::with_profile(args.place.profile, Profile::Safe, |mut options| {
        // Undo needs the content of deleted files.
        options.apply.max_recorded_bytes = Options::safe().apply.max_recorded_bytes;
        session(args, options).map_or_else(fail, |session| output::status(serve(session, args)))
    })
}

fn session(args: &Call, options: Options) -> Result<Session, Error> {
    let workspace = args.place.workspace(options)?;
    let open = |root| Workspace::open(root, workspace.options().clone());
    let other_roots: Vec<_> = args.add_root.iter().map(open).collect::<Result<_, _>>()?;
    let mut session =
        Session::new(workspace.clone()).with_workspaces(workspace.clone(), other_roots);
    for (id, root) in &args.environment {
        session = session.with_environment(id, open(root)?);
    }
    Ok(if args.guard_reads { session.guarding_reads() } else { session })
}

fn serve(session: Session, args: &Call) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let signals = Signals::catch();
    let limit = longest_line(session.options());
    let session = session.cancelled_by(signals.cancel().clone());
    let mut hints = hints::Postponed::default();
    while !signals.were_received() {
        let reply = match read_line(&mut input, limit)? {
            Some(Line::Whole(call)) => signals.defer(|_| session.handle_json(&call)),
            Some(Line::TooLong(start)) => session.refuse_long_call(&start, limit),
            None => {
                hints.say();
                return Ok(());
            }
        };
        if let Err(error) = &reply.result {
            hints.add(&error.to_json());
        }
        print_reply(reply, args.details)?;
    }
    Err(io::Error::other("stopped by a signal"))
}

fn print_reply(mut reply: Reply, with_details: bool) -> io::Result<()> {
    if with_details {
        reply.message["result"] = json!(reply.details());
        reply.message.sort_all_objects();
    }
    print_json(&reply.message)
}
