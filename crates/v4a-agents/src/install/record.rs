//! What `v4a install` remembers: each hook's options, and what `uninstall` needs in order to leave
//! the settings as they were. `docs/agents.md` describes the stored format.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::files::{Step, read_text};
use super::settings::Addition;
use crate::rules::Rules;
use crate::{Error, places};

const VERSION: u32 = 1;

#[derive(Deserialize, Serialize)]
pub(crate) struct Record {
    version: u32,
    pub(super) installs: Vec<Install>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Install {
    pub(super) agent: String,
    /// The directory of the agent's settings, for the user or for a project.
    pub(super) directory: PathBuf,
    pub(crate) program: String,
    #[serde(flatten)]
    pub(crate) rules: Rules,
    pub(super) created_directories: BTreeSet<PathBuf>,
    /// For an agent whose hook is in a file that it shares with the user.
    pub(super) addition: Option<Addition>,
}

impl Install {
    pub(super) fn new(agent: &str, directory: &Path) -> Self {
        Self {
            agent: agent.to_owned(),
            directory: directory.to_owned(),
            program: String::new(),
            rules: Rules::default(),
            created_directories: BTreeSet::new(),
            addition: None,
        }
    }

    fn is_for(&self, agent: &str, directory: &Path) -> bool {
        self.agent == agent && self.directory == directory
    }

    /// An option that is given replaces the earlier one. One that is not given is kept, so that
    /// installing again after an upgrade does not drop a denied path.
    pub(super) fn add_rules(&mut self, given: &Rules) {
        if !given.deny.is_empty() {
            self.rules.deny.clone_from(&given.deny);
        }
        if given.encoding.is_some() {
            self.rules.encoding.clone_from(&given.encoding);
        }
    }
}

impl Record {
    fn path() -> Result<PathBuf, Error> {
        Ok(places::state()?.join("installs.json"))
    }

    pub(crate) fn load() -> Result<Self, Error> {
        let path = Self::path()?;
        let Some(text) = read_text(&path)? else {
            return Ok(Self { version: VERSION, installs: Vec::new() });
        };
        match serde_json::from_str::<Self>(&text) {
            Ok(record) if record.version == VERSION => Ok(record),
            Ok(_) => Err(Error::bad_settings(&path, "a later version of v4a wrote it")),
            Err(error) => Err(Error::BadRecord { path, reason: error.to_string() }),
        }
    }

    pub(crate) fn find(&self, agent: &str, directory: &Path) -> Option<&Install> {
        self.installs.iter().find(|install| install.is_for(agent, directory))
    }

    pub(super) fn take(&mut self, agent: &str, directory: &Path) -> Option<Install> {
        let index = self.installs.iter().position(|install| install.is_for(agent, directory))?;
        Some(self.installs.remove(index))
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        let path = Self::path()?;
        self.installs.sort_by_key(|install| (install.directory.clone(), install.agent.clone()));
        let mut text = None;
        if !self.installs.is_empty() {
            let json = serde_json::to_string_pretty(self).map_err(std::io::Error::from);
            text = Some(json.map_err(Error::at(&path))? + "\n");
        }
        let before = read_text(&path)?;
        Step::between(path, before, text).iter().try_for_each(Step::run)
    }
}
