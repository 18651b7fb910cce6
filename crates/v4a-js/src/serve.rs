//! Carries out a request.

use std::io;
use std::sync::Mutex;

use serde_json::{Value, json};
use v4a::binding::{self, Answer, Core, Finished, Need, PatchInput, Step, Stream, Task};
use v4a::json::Outcome;
use v4a::{Cancel, Error, ErrorKind, HistoryLimit, Occurrences, Options, Plan};

use crate::files::take_files;
use crate::objects::{Id, Object, Objects, lock};
use crate::reply::{self, Fault, Reply};
use crate::request::{GivenAnswer, Method, Place, Request, Settings, profile_options};

type Result<T = Reply> = std::result::Result<T, Fault>;

pub(crate) fn reply_to(objects: &Objects, request: &str, data: &[u8]) -> Vec<u8> {
    let request = serde_json::from_str(request).map_err(Fault::from);
    reply::encode(request.and_then(|request| serve(objects, request, data)))
}

fn serve(objects: &Objects, request: Request, mut data: &[u8]) -> Result {
    match request {
        Request::ApplyInMemory(patch, files, settings, wants_diff) => {
            let mut files = take_files(files, &mut data);
            let result = settings.options()?.apply_in_memory(&patch, &mut files);
            let outcome = match &result {
                _ if wants_diff => Outcome::with_diff_of(&result),
                Ok(report) => report.to_json(),
                Err(error) => error.to_json(),
            };
            Ok(Reply::with_files(json!(outcome), &files))
        }
        #[cfg(target_family = "wasm")]
        Request::Rehearse(root, files, profile, edit) => {
            crate::rehearsal::run(&root, files, profile_options(&profile)?, &edit)
        }
        Request::Replace(text, old, new, all) => {
            let occurrences = if all { Occurrences::All } else { Occurrences::ONE };
            Reply::of(v4a::apply_replace(&text, &old, &new, occurrences)?)
        }
        Request::Create(diff, profile) => {
            Reply::of(profile_options(&profile)?.create_from_diff(&diff)?)
        }
        Request::Parse(patch, profile) => {
            Reply::of(binding::parse(&patch, &profile_options(&profile)?)?)
        }
        Request::Diff(old, new) => {
            let patch = v4a::diff(&take_files(old, &mut data), &take_files(new, &mut data));
            Reply::of(patch.map_err(|error| Fault::NoPatch(error.to_string()))?)
        }
        Request::Detect(argv, profile) => {
            let call = v4a::detect(&argv, &profile_options(&profile)?)?;
            Reply::of(call.map(|call| {
                json!({"patch": call.patch, "workdir": call.workdir, "environmentId": call.environment_id})
            }))
        }
        Request::Tools => Reply::of(binding::tool_specs()),
        Request::Refuse(reason) => {
            let cause = io::Error::new(io::ErrorKind::InvalidData, reason);
            Err(Error::new(ErrorKind::Input(cause), &Options::safe()).into())
        }
        Request::NewStream(profile) => {
            let stream = Stream::new(profile_options(&profile)?);
            Reply::of(objects.add(Object::Stream(Mutex::new(Some(stream)))))
        }
        Request::NewSession(place, settings) => {
            Reply::of(objects.add(Object::Session(open(place, &settings)?)))
        }
        Request::Use(id, method) => call(objects, &*objects.get(id)?, method, data),
        Request::Dispose(id) => {
            objects.remove(id);
            Reply::of(())
        }
    }
}

fn open(place: Place, settings: &Settings) -> Result<Core> {
    let core = match place {
        #[cfg(not(target_family = "wasm"))]
        Place::Disk(root, environments) => {
            Core::on_disk(&root, &environments, &settings.options()?)?
        }
        Place::Host(Some(root)) if !root.has_root() => {
            return Err(Fault::Usage(format!("root must be an absolute path, not {root:?}")));
        }
        Place::Host(root) => Core::on_host(root.as_deref(), settings.options()?),
    };
    let given = settings.history_bytes.map(|bytes| bytes.try_into().unwrap_or(usize::MAX));
    let core = core.guarded(settings.guard_reads, settings.concurrency.get());
    Ok(core.configured(settings.asks_approval, given.or(Some(HistoryLimit::default().bytes))))
}

fn call(objects: &Objects, object: &Object, method: Method, mut data: &[u8]) -> Result {
    match (object, method) {
        (Object::Session(core), Method::Diff(since)) => {
            Ok(Reply::with_data(Value::Null, core.diff(since)?))
        }
        (Object::Session(core), Method::Checkpoint) => Reply::of(core.checkpoint()),
        (Object::Session(core), method) => {
            let cancel = Cancel::new();
            let job = core.start(task(objects, method)?, Some(cancel.clone()));
            Reply::of(objects.add(Object::Job(core.clone(), Mutex::new(job), cancel)))
        }
        (Object::Job(core, job, _), Method::Step(answers)) => {
            let answer = |given| match given {
                GivenAnswer::Plan(id) => plan_with(objects, id).map(|it| Answer::Verdict(Ok(it))),
                GivenAnswer::Named(name, length) => {
                    Ok(binding::answer(&name, length.and_then(|length| data.split_off(..length))))
                }
            };
            let step = lock(job).step(answers.into_iter().map(answer).collect::<Result<_>>()?);
            describe_step(objects, core, step.ok_or_else(misused)?)
        }
        (Object::Job(_, _, cancel), Method::Cancel) => {
            cancel.cancel();
            Reply::of(())
        }
        (Object::Plan(core, plan), Method::Only(choices)) => {
            Reply::of(keep(objects, core, core.only(plan, &choices)?)?)
        }
        (Object::Plan(core, plan), Method::TextEdits) => Reply::of(core.text_edits(plan)),
        (Object::Plan(_, plan), Method::Content(path)) => {
            let content = plan.content(path)?.map(|content| content.bytes().into());
            Ok(Reply::with_data(content.is_some().into(), content.unwrap_or_default()))
        }
        (Object::Plan(core, plan), Method::Amend(path)) => {
            Reply::of(keep(objects, core, plan.amend(path, data)?)?)
        }
        (Object::Plan(core, plan), Method::WithNote(note)) => {
            Reply::of(keep(objects, core, plan.with_note(note))?)
        }
        (Object::Stream(stream), method) => call_stream(&mut lock(stream), method),
        _ => Err(misused()),
    }
}

fn call_stream(stream: &mut Option<Stream>, method: Method) -> Result {
    let finished = || Fault::Usage("the stream is finished".into());
    match method {
        Method::Push(piece, is_json) => {
            Reply::of(stream.as_mut().ok_or_else(finished)?.push(&piece, is_json))
        }
        Method::Patch => Reply::of(stream.as_ref().ok_or_else(finished)?.patch()),
        Method::Progress => {
            let files = stream.as_ref().ok_or_else(finished)?.files().iter();
            Reply::of(Value::from_iter(files.map(
                |file| json!({"path": file.path, "added": file.added, "removed": file.removed}),
            )))
        }
        Method::Finish => Reply::of(stream.take().ok_or_else(finished)?.finish()?),
        _ => Err(misused()),
    }
}

fn task(objects: &Objects, method: Method) -> Result<Task> {
    let input = |patch, is_parsed| {
        if is_parsed { PatchInput::Parsed(patch) } else { PatchInput::Text(patch) }
    };
    Ok(match method {
        Method::Plan(patch, is_parsed, directory) => Task::Plan(input(patch, is_parsed), directory),
        Method::Apply(patch, is_parsed, directory) => {
            Task::Apply(input(patch, is_parsed), directory)
        }
        Method::Commit(id) => Task::Commit(plan_with(objects, id)?),
        Method::Reject(reason) => Task::Reject(reason),
        Method::Undo(to, merge) => Task::Undo(to, merge),
        Method::MarkRead(path, directory) => Task::MarkRead(path, directory),
        Method::Call(call) => Task::Call(call),
        Method::Command(call_id, argv) => Task::Command(call_id, argv),
        _ => return Err(misused()),
    })
}

fn plan_with(objects: &Objects, id: Id) -> Result<Box<Plan>> {
    match &*objects.get(id)? {
        Object::Plan(_, plan) => Ok(Box::new(plan.clone())),
        _ => Err(misused()),
    }
}

/// A list of what the job needs next, or else of just what it has come to.
fn describe_step(
    objects: &Objects,
    core: &Core,
    step: Step<std::result::Result<Finished, Error>>,
) -> Result {
    let mut data = Vec::new();
    let describe = |need| {
        Ok(match need {
            Need::Read(path) => json!(["read", path]),
            Need::Write(path, bytes) => {
                data.extend(&bytes);
                json!(["write", path, bytes.len()])
            }
            Need::Remove(path) => json!(["remove", path]),
            Need::Approve(plan) => json!(["approve", keep(objects, core, *plan)?]),
        })
    };
    let finished = match step {
        Step::Needs(needs) => {
            let needs = needs.into_iter().map(describe).collect::<Result<_>>()?;
            return Ok(Reply::with_data(needs, data));
        }
        Step::Finished(finished) => finished?,
    };
    let value = match finished {
        Finished::Plan(plan) => keep(objects, core, *plan)?,
        Finished::Report(report) => json!(Outcome::with_diff_of(&Ok(report))),
        Finished::Reply(reply) => reply.map(|reply| reply.message).into(),
    };
    Reply::of([("finished", value)])
}

fn keep(objects: &Objects, core: &Core, plan: Plan) -> Result<Value> {
    // A name need not be Unicode, and these are only shown.
    let paths = Value::from_iter(core.paths(&plan).iter().map(|path| path.to_string_lossy()));
    let outcome = serde_json::to_value(plan.to_json().with_diff(&plan.diff()))?;
    let contents = plan.changes().iter().flat_map(|change| [&change.old, &change.new]);
    let bytes: usize = contents.flatten().map(v4a::Content::len).sum();
    let mut kept =
        json!({"paths": paths, "outcome": outcome, "callId": plan.call_id(), "bytes": bytes});
    kept["id"] = objects.add(Object::Plan(core.clone(), plan)).into();
    Ok(kept)
}

fn misused() -> Fault {
    Fault::Usage("this object has no such method".into())
}
