//! `v4a install` and `v4a uninstall`.
//!
//! Each first works out all of one agent's file changes, so that bad settings stop it before
//! anything is written, and so that `--dry-run` can list them.

pub(crate) mod earlier;
mod files;
pub(crate) mod record;
mod settings;

use std::env;
use std::path::PathBuf;

use self::earlier::{any_pieces, check_no_option_is_lost, signed_text};
use self::files::{Step, read_text};
use self::record::{Install, Record};
use crate::agents::{self, Agent};
use crate::rules::Rules;
use crate::setup::{HookCommand, Piece, SIGNATURE};
use crate::{Error, Selection, places};

/// For each agent, what to tell the user or why it failed.
type Outcomes = Vec<Result<String, Error>>;

pub(crate) fn install(selection: &Selection, rules: &Rules) -> Result<Outcomes, Error> {
    rules.check(&places::current_project()?)?;
    check_scope(selection)?;
    let program = this_program()?;
    let not_unicode = || Error::BadCommand(program.display().to_string());
    let program = program.to_str().ok_or_else(not_unicode)?;
    let agents = chosen(selection, is_on_this_machine);
    if agents.is_empty() {
        return Err(Error::NoAgent(agents::names().join(", ")));
    }
    let install = |agent| install_in(agent, selection, program, rules);
    let mut outcomes: Outcomes = agents.into_iter().map(install).collect();
    if !selection.dry_run && outcomes.iter().any(Result::is_ok) {
        outcomes.push(Ok(closing_advice(program, selection)));
    }
    Ok(outcomes)
}

pub(crate) fn uninstall(selection: &Selection) -> Result<Outcomes, Error> {
    check_scope(selection)?;
    // A damaged record is then reported once, and not for each agent.
    Record::load()?;
    let agents = chosen(selection, |_| true);
    let mut outcomes: Outcomes = agents.iter().map(|it| uninstall_from(*it, selection)).collect();
    if outcomes.iter().all(|outcome| outcome.as_ref().is_ok_and(String::is_empty)) {
        outcomes.push(nothing_to_remove(&agents, selection));
    }
    Ok(outcomes)
}

fn nothing_to_remove(agents: &[&dyn Agent], selection: &Selection) -> Result<String, Error> {
    let advice = if selection.project { "" } else { " For a repository's, add --project." };
    let mut text = format!("There is no hook to remove.{advice}\n");
    for install in Record::load()?.installs {
        let is_chosen = agents.iter().any(|agent| agent.about().name == install.agent);
        if is_chosen && install.directory.exists() {
            text += &format!("One was installed in {}.\n", install.directory.display());
        }
    }
    Ok(text)
}

/// In the home directory, most agents' settings for a project are those for the user.
fn check_scope(selection: &Selection) -> Result<(), Error> {
    let home = places::home()?.canonicalize().ok();
    if selection.project && places::current_project()?.canonicalize().ok() == home {
        return Err(Error::HomeIsProject);
    }
    Ok(())
}

/// A package manager may point a link at each new version and remove the old one. So a link by
/// which this program was started is preferred to its target.
fn this_program() -> Result<PathBuf, Error> {
    let real = env::current_exe().map_err(Error::at("v4a".as_ref()))?;
    let started = env::args_os().next().and_then(|name| which::which(name).ok());
    let started = started.and_then(|path| std::path::absolute(path).ok());
    Ok(started.filter(|path| path.canonicalize().is_ok_and(|it| it == real)).unwrap_or(real))
}

fn chosen(selection: &Selection, by_default: fn(&dyn Agent) -> bool) -> Vec<&'static dyn Agent> {
    let is_chosen = |agent: &&dyn Agent| match &selection.agents[..] {
        [] => by_default(*agent),
        names => names.iter().any(|name| name == agent.about().name),
    };
    agents::ALL.into_iter().filter(is_chosen).collect()
}

fn is_on_this_machine(agent: &dyn Agent) -> bool {
    which::which(agent.about().name).is_ok() || agent.user_directory().is_ok_and(|it| it.is_dir())
}

fn settings_directory(agent: &dyn Agent, selection: &Selection) -> Result<PathBuf, Error> {
    if selection.project {
        return Ok(places::current_project()?.join(agent.about().project_directory));
    }
    agent.user_directory()
}

fn install_in(
    agent: &dyn Agent,
    selection: &Selection,
    program: &str,
    rules: &Rules,
) -> Result<String, Error> {
    let about = agent.about();
    let directory = settings_directory(agent, selection)?;
    let mut record = Record::load()?;
    let mut install =
        record.take(about.name, &directory).unwrap_or_else(|| Install::new(about.name, &directory));
    install.program = program.to_owned();
    install.add_rules(rules);

    let command = HookCommand::new(program, about.name, &install.rules)?;
    let mut steps = Vec::new();
    for piece in agent.pieces(&directory, &command) {
        check_no_option_is_lost(&piece, &install.rules)?;
        steps.extend(step_to_add(piece, &mut install)?);
    }
    steps.iter().try_for_each(Step::check)?;
    let mut text = heading(about.title, "installed", "would be installed", &steps, selection);
    if steps.is_empty() {
        text = format!("{}: already installed\n", about.title);
    }
    text.extend(install.rules.described().map(|rule| format!("  {rule}\n")));
    if !steps.is_empty() {
        text.extend(about.next_step.map(|step| format!("  Left to do: {step}\n")));
    }

    if !selection.dry_run {
        install.created_directories.extend(steps.iter().flat_map(Step::missing_directories));
        // The record goes first, so that an install which fails halfway can be undone.
        record.installs.push(install);
        record.save()?;
        steps.iter().try_for_each(Step::run)?;
    }
    Ok(text)
}

/// `None` if the piece is in place already.
fn step_to_add(piece: Piece, install: &mut Install) -> Result<Option<Step>, Error> {
    match piece {
        Piece::File { path, content } => {
            let before = read_text(&path)?;
            if before.as_ref().is_some_and(|text| !text.contains(SIGNATURE)) {
                return Err(Error::ForeignFile(path));
            }
            Ok(Step::between(path, before, Some(content)))
        }
        Piece::Entry { path, event, group } => {
            let before = read_text(&path)?;
            let after =
                settings::add(&path, before.as_deref(), event, &group, &mut install.addition)?;
            Ok(Step::between(path, before, Some(after)))
        }
    }
}

fn uninstall_from(agent: &dyn Agent, selection: &Selection) -> Result<String, Error> {
    let about = agent.about();
    let directory = settings_directory(agent, selection)?;
    let mut record = Record::load()?;
    let install = record.take(about.name, &directory);
    let addition = install.as_ref().and_then(|install| install.addition.as_ref());

    let mut steps = Vec::new();
    for piece in any_pieces(agent, &directory)? {
        let Some(before) = signed_text(piece.path())? else { continue };
        let after = match &piece {
            Piece::File { .. } => None,
            Piece::Entry { path, event, .. } => settings::remove(path, &before, event, addition)?,
        };
        steps.extend(Step::between(piece.path().to_owned(), Some(before), after));
    }
    steps.iter().try_for_each(Step::check)?;

    if !selection.dry_run {
        steps.iter().try_for_each(Step::run)?;
        if let Some(install) = install {
            record.save()?;
            files::remove_empty_directories(&install.created_directories);
        }
    }
    if steps.is_empty() {
        return Ok(String::new());
    }
    Ok(heading(about.title, "uninstalled", "would be uninstalled", &steps, selection))
}

/// The agent's name, and a line for each file.
fn heading(
    title: &str,
    done: &str,
    planned: &str,
    steps: &[Step],
    selection: &Selection,
) -> String {
    let mut text = format!("{title}: {}\n", if selection.dry_run { planned } else { done });
    text.extend(steps.iter().map(|step| format!("  {}\n", step.describe(selection.dry_run))));
    text
}

fn closing_advice(program: &str, selection: &Selection) -> String {
    let mut advice =
        format!("\nThe hook runs {program}. If that moves, run `v4a install` again.\n");
    if selection.project {
        advice += "These files name a path on this machine, so keep them out of version control.\n";
        advice += "An agent loads them only in a project that you have told it to trust.\n";
    }
    advice + "Restart any agent that is running. `v4a status` shows when a hook last ran.\n"
}
