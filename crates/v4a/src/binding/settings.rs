//! The options that the packages for other languages offer.

use serde::Deserialize;

use super::Fault;
use crate::session::State;
use crate::{Deny, Durability, Encoding, Encodings, HistoryLimit, Options, Profile};

/// The options of a session, or of one call without a session.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    profile: Option<String>,
    overwrite: bool,
    /// Patterns of paths, each with the label of an encoding.
    encodings: Vec<(String, String)>,
    sync: bool,
    no_sync: bool,
    deny: Vec<String>,
    guard_reads: bool,
    show_lines: bool,
    concurrency: Option<i64>,
    history_bytes: Option<u64>,
}

impl Settings {
    /// Reads the settings from their JSON.
    pub fn read(json: &str) -> Result<Self, Fault> {
        super::read(json)
    }

    /// The options of the profile with this name.
    pub fn options_of(profile: &str) -> Result<Options, Fault> {
        let profile =
            profile.parse::<Profile>().map_err(|error| Fault::Usage(error.to_string()))?;
        Ok(profile.into())
    }

    /// The options that the settings come to.
    pub fn options(&self) -> Result<Options, Fault> {
        let mut options = Self::options_of(self.profile.as_deref().unwrap_or("safe"))?;
        let refuse = |error| crate::Error::new(error, &Options::safe());
        let mut encodings = Vec::new();
        for (pattern, label) in &self.encodings {
            encodings.push((pattern, encoding(label)?));
        }
        options.apply.encodings = Encodings::new(encodings).map_err(refuse)?;
        options.apply.deny = Deny::new(&self.deny).map_err(refuse)?;
        options.apply.overwrite |= self.overwrite;
        options.apply.durability = match (self.sync, self.no_sync) {
            (true, true) => return Err(Fault::Usage("sync and no_sync exclude each other".into())),
            (true, false) => Durability::Commit,
            (false, true) => Durability::Scratch,
            (false, false) => Durability::default(),
        };
        options.shows_edited_lines = self.show_lines;
        Ok(options)
    }

    pub(super) fn concurrency(&self) -> Result<usize, Fault> {
        let given = self.concurrency.unwrap_or(1);
        let calls = usize::try_from(given).ok().filter(|calls| *calls > 0);
        calls.ok_or_else(|| Fault::Usage(format!("concurrency must be 1 or more, not {given}")))
    }

    pub(super) fn applied_to(&self, mut state: State) -> State {
        state.guards_reads = self.guard_reads;
        if let Some(bytes) = self.history_bytes {
            let bytes = bytes.try_into().unwrap_or(usize::MAX);
            state.start_history(HistoryLimit { bytes, ..HistoryLimit::default() });
        }
        state
    }
}

fn encoding(label: &str) -> Result<Encoding, Fault> {
    let limit = match cfg!(feature = "encodings") {
        true => "",
        false => "; this build has only utf-8, utf-16le and utf-16be",
    };
    Encoding::for_label(label)
        .ok_or_else(|| Fault::Usage(format!("unknown encoding {label:?}{limit}")))
}
