//! Carries out a request.

use std::io;
use std::sync::Mutex;

use serde_json::{Value, json};
use v4a::binding::{self, Answer, Core, Need, Output, Settings, Step, Stream};
use v4a::json::Outcome;
use v4a::{Cancel, Error, ErrorKind, Occurrences, Options, Plan};

use crate::files::take_files;
use crate::objects::{Id, Object, Objects, lock};
use crate::reply::{self, Fault, Reply};
use crate::request::{GivenAnswer, Method, Place, Request};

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
            crate::rehearsal::run(&root, files, Settings::options_of(&profile)?, &edit)
        }
        Request::Replace(text, old, new, all) => {
            let occurrences = if all { Occurrences::All } else { Occurrences::ONE };
            Reply::of(v4a::apply_replace(&text, &old, &new, occurrences)?)
        }
        Request::Create(diff, profile) => {
            Reply::of(Settings::options_of(&profile)?.create_from_diff(&diff)?)
        }
        Request::Parse(patch, profile) => {
            Reply::of(binding::parse(&patch, &Settings::options_of(&profile)?)?)
        }
        Request::Diff(old, new) => {
            let patch = v4a::diff(&take_files(old, &mut data), &take_files(new, &mut data));
            Reply::of(patch.map_err(|error| Fault::NoPatch(error.to_string()))?)
        }
        Request::Detect(argv, profile) => {
            let call = v4a::detect(&argv, &Settings::options_of(&profile)?)?;
            Reply::of(call.map(|call| {
                json!({"patch": call.patch, "workdir": call.workdir, "environmentId": call.environment_id})
            }))
        }
        Request::Tool(request) => Reply::of(binding::tool(&request)?),
        Request::Refuse(reason) => {
            let cause = io::Error::new(io::ErrorKind::InvalidData, reason);
            Err(Error::new(ErrorKind::Input(cause), &Options::safe()).into())
        }
        Request::NewStream(profile) => {
            let stream = Stream::new(Settings::options_of(&profile)?);
            Reply::of(objects.add(Object::Stream(Mutex::new(stream))))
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
    Ok(match place {
        #[cfg(not(target_family = "wasm"))]
        Place::Disk(first_root, other_roots, environments) => {
            Core::on_disk(&first_root, &other_roots, &environments, settings)?
        }
        Place::Host(root) => Core::on_host(root.as_deref(), settings)?,
    })
}

fn call(objects: &Objects, object: &Object, method: Method, mut data: &[u8]) -> Result {
    match (object, method) {
        (Object::Session(core), Method::Start(request, plan)) => {
            let plan = plan.map(|id| plan_with(objects, id)).transpose()?;
            let cancel = Cancel::new();
            let job = core.start(&request, data.into(), plan, cancel.clone())?;
            Reply::of(objects.add(Object::Job(Mutex::new(job), cancel)))
        }
        (Object::Job(job, _), Method::Step(answers)) => {
            let answer = |given| match given {
                GivenAnswer::Plan(id) => Ok(Answer::Verdict(Ok(Box::new(plan_with(objects, id)?)))),
                GivenAnswer::Named(name, length) => {
                    Ok(binding::answer(&name, length.and_then(|length| data.split_off(..length))))
                }
            };
            let answers = answers.into_iter().map(answer).collect::<Result<_>>()?;
            match lock(job).step(answers).ok_or_else(misused)? {
                Step::Needs(needs) => Ok(describe_needs(objects, needs)),
                Step::Finished(output) => Ok(describe_output(objects, output?)),
            }
        }
        (Object::Job(_, cancel), Method::Cancel) => {
            cancel.cancel();
            Reply::of(())
        }
        (Object::Plan(plan), Method::Ask(request)) => {
            Ok(describe_output(objects, binding::ask_plan(plan, &request, data)?))
        }
        (Object::Stream(stream), method) => call_stream(&mut lock(stream), method),
        _ => Err(misused()),
    }
}

fn call_stream(stream: &mut Stream, method: Method) -> Result {
    match method {
        Method::Push(piece, is_json) => Reply::of(stream.push(&piece, is_json)?),
        Method::Mark => Reply::of(stream.mark()?),
        Method::TextAt(mark) => Reply::of(stream.text_at(mark)),
        Method::PatchAt(mark) => Reply::of(stream.patch_at(mark)?),
        Method::Progress => {
            Reply::of(Value::from_iter(stream.files()?.iter().map(
                |file| json!({"path": file.path, "added": file.added, "removed": file.removed}),
            )))
        }
        Method::Finish => Reply::of(stream.finish()?),
        Method::Start(..) | Method::Step(_) | Method::Cancel | Method::Ask(_) => Err(misused()),
    }
}

fn plan_with(objects: &Objects, id: Id) -> Result<Plan> {
    match &*objects.get(id)? {
        Object::Plan(plan) => Ok(plan.clone()),
        Object::Session(_) | Object::Job(..) | Object::Stream(_) => Err(misused()),
    }
}

/// A list. The bytes of the files to write follow one another beside it.
fn describe_needs(objects: &Objects, needs: Vec<Need>) -> Reply {
    let mut data = Vec::new();
    let describe = |need| match need {
        Need::Read(path) => json!(["read", path]),
        Need::Write(path, bytes) => {
            data.extend(&bytes);
            json!(["write", path, bytes.len()])
        }
        Need::Remove(path) => json!(["remove", path]),
        Need::Approve(plan) => json!(["approve", objects.add(Object::Plan(*plan))]),
    };
    let needs = needs.into_iter().map(describe).collect();
    Reply::with_data(needs, data)
}

fn describe_output(objects: &Objects, output: Output) -> Reply {
    let plan = output.plan.map(|plan| objects.add(Object::Plan(plan)));
    Reply::with_data(json!({"response": output.json, "plan": plan}), output.bytes)
}

fn misused() -> Fault {
    Fault::Usage("this object has no such method".into())
}
