//! `v4a status`: for each agent, its version, whether the hook is in place, and when it last ran.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use wait_timeout::ChildExt;

use crate::agents::{self, Agent};
use crate::install::earlier::is_in_place;
use crate::install::record::Record;
use crate::{Error, log, places};

const VERSION_TIME_LIMIT: Duration = Duration::from_secs(20);

pub(crate) fn show() -> Result<String, Error> {
    // Some agents take seconds to start, so all are asked at once.
    let versions = thread::scope(|scope| {
        let threads = agents::ALL.map(|agent| scope.spawn(move || version(agent)));
        threads.map(|thread| thread.join().unwrap_or_default())
    });
    let record = Record::load()?;
    let mut rows = vec![["Agent", "Version", "Hook", "Last ran"].map(str::to_owned)];
    for (agent, version) in agents::ALL.into_iter().zip(versions) {
        let name = agent.about().name;
        let last_run = log::last_run(name).map(humantime::format_rfc3339_seconds);
        let last_run = last_run.map_or_else(|| "never".to_owned(), |time| time.to_string());
        rows.push([name.to_owned(), version, hook_state(agent, &record)?, last_run]);
    }
    Ok(table(&rows))
}

fn version(agent: &dyn Agent) -> String {
    let about = agent.about();
    let Ok(program) = which::which(about.name) else { return "not on PATH".to_owned() };
    match ask_version(&program) {
        Some(version) if version == about.tested_version => format!("{version}, tested"),
        Some(version) => format!("{version}, not tested ({} was)", about.tested_version),
        None => "unknown".to_owned(),
    }
}

fn ask_version(program: &Path) -> Option<String> {
    // With a file in place of a pipe, a process that the agent leaves behind cannot block the read.
    let mut output = tempfile::tempfile().ok()?;
    let mut command = Command::new(program);
    command.arg("--version").stdin(Stdio::null()).stderr(Stdio::null());
    let mut child = command.stdout(output.try_clone().ok()?).spawn().ok()?;
    if child.wait_timeout(VERSION_TIME_LIMIT).ok()?.is_none() {
        let _ = child.kill();
        let _ = child.wait();
    }
    let mut text = String::new();
    output.rewind().ok()?;
    output.take(4096).read_to_string(&mut text).ok()?;
    let mut words =
        text.split_whitespace().map(|word| word.trim_start_matches('v').trim_end_matches('.'));
    let is_version =
        |word: &&str| word.starts_with(|it: char| it.is_ascii_digit()) && word.contains('.');
    words.find(is_version).map(str::to_owned)
}

fn hook_state(agent: &dyn Agent, record: &Record) -> Result<String, Error> {
    let about = agent.about();
    let user = agent.user_directory()?;
    let project = places::current_project()?.join(about.project_directory);
    let mut scopes = vec![("the user", &user)];
    // In the home directory the two are one.
    if project != user {
        scopes.push(("this project", &project));
    }
    let mut states = Vec::new();
    for (scope, directory) in scopes {
        match (is_in_place(agent, directory), record.find(about.name, directory)) {
            (Err(error), _) => states.push(format!("unknown: {error}")),
            (Ok(false), _) => {}
            (Ok(true), Some(install)) if !Path::new(&install.program).exists() => {
                states.push(format!("broken for {scope}: {} is gone", install.program));
            }
            (Ok(true), install) => {
                let mut phrases = vec![format!("in place for {scope}")];
                phrases.extend(install.into_iter().flat_map(|it| it.rules.described()));
                states.push(phrases.join(", "));
            }
        }
    }
    Ok(if states.is_empty() { "not installed".to_owned() } else { states.join("; ") })
}

fn table(rows: &[[String; 4]]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [first, second, third] = [0, 1, 2].map(|column| width(column).unwrap_or_default());
    let line = |[agent, version, hook, last_run]: &[String; 4]| {
        format!("{agent:first$}  {version:second$}  {hook:third$}  {last_run}\n")
    };
    rows.iter().map(line).collect()
}
