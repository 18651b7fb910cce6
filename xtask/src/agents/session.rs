//! One agent in a scratch directory, with a new home, an empty environment and a scripted model.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::drivers::{Driver, Launch, Policy, Setting};
use super::model::{Conversation, Model, Script};
use super::programs::Programs;

const TIME_LIMIT: Duration = Duration::from_secs(600);

pub(super) struct Session {
    pub(super) driver: &'static dyn Driver,
    pub(super) home: PathBuf,
    pub(super) project: PathBuf,
    /// This session's own copy of the program, in a path with a space and a quote.
    pub(super) v4a: PathBuf,
    /// How long the model takes over each turn.
    pub(super) pause: Duration,
    search_path: OsString,
    launch: Launch,
    model: Model,
    scratch: TempDir,
}

impl Session {
    pub(super) fn new(
        driver: &'static dyn Driver,
        programs: &Programs,
        policy: Policy,
    ) -> Result<Self> {
        let scratch = tempfile::Builder::new().prefix("v4a-agents-").tempdir()?;
        let root = scratch.path().canonicalize()?;
        let [home, project, tools, temporary] =
            ["home", "project", "the user's tools", "tmp"].map(|name| root.join(name));
        for directory in [&home, &project, &tools, &temporary] {
            fs::create_dir(directory)?;
        }
        let v4a = tools.join("v4a");
        // A copy that one thread is still writing cannot be run by another, so `cp` makes it.
        if fs::hard_link(&programs.v4a, &v4a).is_err() {
            crate::tools::run(Command::new("cp").arg(&programs.v4a).arg(&v4a))?;
        }
        let model = Model::start()?;
        let setting = Setting { url: &model.url(), project: &project.to_string_lossy(), policy };
        let launch = driver.launch(&setting);
        for (name, content) in &launch.home_files {
            write(&home.join(name), content.as_bytes())?;
        }
        let search_path = programs.path_for(driver.about())?;
        Ok(Self {
            driver,
            home,
            project,
            v4a,
            pause: Duration::ZERO,
            search_path,
            launch,
            model,
            scratch,
        })
    }

    pub(super) fn path(&self, name: &str) -> String {
        self.project.join(name).to_string_lossy().into_owned()
    }

    pub(super) fn put(&self, name: &str, content: impl AsRef<[u8]>) -> Result<()> {
        write(&self.project.join(name), content.as_ref())
    }

    pub(super) fn get(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.project.join(name)).ok()
    }

    /// Runs `v4a` as the agent's user, and returns what it prints.
    pub(super) fn v4a(&self, arguments: &[&str]) -> Result<String> {
        let output = self.command(&self.v4a).args(arguments).output()?;
        ensure!(output.status.success(), "v4a {arguments:?} failed: {output:?}");
        Ok(String::from_utf8(output.stdout)?)
    }

    pub(super) fn install(&self) -> Result<()> {
        self.v4a(&["install", self.driver.about().agent]).map(drop)
    }

    /// Runs the agent to its end, and fails unless it has answered every call.
    pub(super) fn run(&self, script: Script) -> Result<Conversation> {
        let (conversation, output) = self.attempt(script)?;
        let missing = conversation.missing_results();
        let end = output.floor_char_boundary(output.len().saturating_sub(2000));
        let title = self.driver.about().title;
        ensure!(missing == 0, "{title} left {missing} calls unanswered:\n{}", &output[end..]);
        Ok(conversation)
    }

    /// Runs the agent to its end, however early that is. Also returns what it printed.
    pub(super) fn attempt(&self, script: Script) -> Result<(Conversation, String)> {
        self.model.begin(script, self.pause);
        let log_path = self.scratch.path().join("output");
        let log = File::create(&log_path)?;
        let mut command = self.command(self.driver.about().agent);
        command.args(&self.launch.arguments).stdout(log.try_clone()?).stderr(log);
        let mut agent = command.spawn().context("cannot start the agent")?;
        if agent.wait_timeout(TIME_LIMIT)?.is_none() {
            agent.kill()?;
            agent.wait()?;
        }
        Ok((self.model.finish(), String::from_utf8_lossy(&fs::read(log_path)?).into_owned()))
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env_clear().current_dir(&self.project).stdin(Stdio::null());
        command.env("HOME", &self.home).env("PATH", &self.search_path).env("TERM", "dumb");
        command.env("TMPDIR", self.scratch.path().join("tmp"));
        command.envs(self.launch.variables.iter().map(|(name, value)| (name, value)));
        command
    }
}

fn write(path: &Path, content: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file needs a directory")?)?;
    Ok(fs::write(path, content)?)
}
