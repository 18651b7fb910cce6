//! Carries out a request.

use std::io;
use std::sync::Mutex;

use serde_json::{Value, json};
use v4a::binding::{self, Core, Finished, Need, PatchInput, Step, Stream, Task};
use v4a::json::Outcome;
use v4a::{Cancel, Error, ErrorKind, HistoryLimit, Options, Plan};

use crate::files::take_files;
use crate::objects::{Object, Objects, lock};
use crate::reply::{self, Fault, Reply};
use crate::request::{Method, Place, Request, Settings, profile_options};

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
        Request::Rehearse(root, files, profile, patch) => {
            crate::rehearsal::run(&root, files, profile_options(&profile)?, |it| it.apply(&patch))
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
    Ok(core.configured(settings.asks_approval, given.or(Some(HistoryLimit::default().bytes))))
}

fn call(objects: &Objects, object: &Object, method: Method, data: &[u8]) -> Result {
    match (object, method) {
        (Object::Session(core), Method::Diff) => Ok(Reply::with_data(Value::Null, core.diff())),
        (Object::Session(core), method) => {
            let cancel = Cancel::new();
            let job = core.start(task(objects, method)?, Some(cancel.clone()));
            Reply::of(objects.add(Object::Job(core.clone(), Mutex::new(job), cancel)))
        }
        (Object::Job(core, job, _), Method::Step(name, has_data)) => {
            let step = lock(job).step(binding::answer(&name, has_data.then_some(data)));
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
        (Object::Stream(stream), method) => call_stream(&mut lock(stream), method),
        _ => Err(misused()),
    }
}

fn call_stream(stream: &mut Option<Stream>, method: Method) -> Result {
    let finished = || Fault::Usage("the stream is finished".into());
    match method {
        Method::Push(piece) => Reply::of(stream.as_mut().ok_or_else(finished)?.push(&piece)),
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
        Method::Commit(id) => match &*objects.get(id)? {
            Object::Plan(_, plan) => Task::Commit(Box::new(plan.clone())),
            _ => return Err(misused()),
        },
        Method::Undo => Task::Undo,
        Method::Call(call) => Task::Call(call),
        Method::Command(call_id, argv) => Task::Command(call_id, argv),
        _ => return Err(misused()),
    })
}

fn describe_step(
    objects: &Objects,
    core: &Core,
    step: Step<std::result::Result<Finished, Error>>,
) -> Result {
    let finished = match step {
        Step::Needs(Need::Read(path)) => return Reply::of(("read", path)),
        Step::Needs(Need::Write(path, data)) => {
            return Ok(Reply::with_data(json!(["write", path]), data));
        }
        Step::Needs(Need::Remove(path)) => return Reply::of(("remove", path)),
        Step::Needs(Need::Approve(plan)) => {
            return Reply::of(("approve", keep(objects, core, *plan)?));
        }
        Step::Finished(finished) => finished?,
    };
    let value = match finished {
        Finished::Plan(plan) => keep(objects, core, plan)?,
        Finished::Report(report) => json!(Outcome::with_diff_of(&Ok(report))),
        Finished::Reply(reply) => reply.map(|reply| reply.message).into(),
    };
    Reply::of(("finished", value))
}

fn keep(objects: &Objects, core: &Core, plan: Plan) -> Result<Value> {
    // A name need not be Unicode, and these are only shown.
    let paths = Value::from_iter(core.paths(&plan).iter().map(|path| path.to_string_lossy()));
    let outcome = serde_json::to_value(plan.to_json().with_diff(&plan.diff()))?;
    Ok(
        json!({"id": objects.add(Object::Plan(core.clone(), plan)), "paths": paths, "outcome": outcome}),
    )
}

fn misused() -> Fault {
    Fault::Usage("this object has no such method".into())
}
