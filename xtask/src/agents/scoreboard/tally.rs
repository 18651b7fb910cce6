//! The outcomes of one run of the scoreboard, and their counts.

use serde_json::Value;

use super::cases::Case;
use super::grade::Grade;
use crate::agents::drivers::About;

/// What one agent made of one case.
pub(super) struct Outcome<'a> {
    pub(super) agent: &'static About,
    pub(super) with_v4a: bool,
    pub(super) case: &'a Case,
    pub(super) grade: Grade,
    pub(super) file: Vec<u8>,
    pub(super) sent: Value,
    pub(super) reply: String,
}

pub(super) struct Tally<'a> {
    pub(super) agents: Vec<&'static About>,
    pub(super) outcomes: Vec<Outcome<'a>>,
}

impl Tally<'_> {
    /// How many files have each of [`Grade::ALL`], in the cases of one kind or in all.
    pub(super) fn counts(&self, agent: &About, with_v4a: bool, kind: Option<&str>) -> [usize; 4] {
        let is_counted = |outcome: &&Outcome<'_>| {
            outcome.agent.agent == agent.agent
                && outcome.with_v4a == with_v4a
                && kind.is_none_or(|kind| outcome.case.kind.name == kind)
        };
        let counted = || self.outcomes.iter().filter(is_counted);
        Grade::ALL.map(|grade| counted().filter(|outcome| outcome.grade == grade).count())
    }
}

pub(super) fn label(agent: &About, with_v4a: bool) -> String {
    format!("{} {} {}", agent.title, agent.version, mode(with_v4a))
}

pub(super) fn mode(with_v4a: bool) -> &'static str {
    if with_v4a { "with v4a" } else { "alone" }
}
