//! Cases for invocation detection: an argv, and whether it is a call to `apply_patch`.

use serde::{Deserialize, Serialize};

use crate::{Failure, FailureKind, Verdict, manifest, visible};

/// The answer to "is this argv a patch?". As JSON, the variant is the field `kind`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Detection {
    /// A call to `apply_patch`. [`Detection::patch`] makes one.
    #[non_exhaustive]
    Patch {
        /// The patch's text. Line feeds at its end are not compared.
        patch: String,
        /// The directory of a leading `cd`, unquoted.
        workdir: Option<String>,
        /// The patch's Environment ID.
        environment_id: Option<String>,
    },
    /// Some other command.
    NotPatch,
    /// A call that cannot be honoured. [`Detection::error`] makes one.
    #[non_exhaustive]
    Error {
        /// Why. It is compared only if both sides give one.
        message: Option<String>,
    },
}

impl Detection {
    /// A call to `apply_patch`.
    pub fn patch(patch: &str, workdir: Option<&str>, environment_id: Option<&str>) -> Self {
        Self::Patch {
            patch: patch.to_owned(),
            workdir: workdir.map(str::to_owned),
            environment_id: environment_id.map(str::to_owned),
        }
    }

    /// A call that cannot be honoured. Without a message, wording is not judged.
    pub fn error(message: Option<&str>) -> Self {
        Self::Error { message: message.map(str::to_owned) }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Error { message: ours }, Self::Error { message: theirs }) => {
                ours.is_none() || theirs.is_none() || ours == theirs
            }
            _ => self.trimmed() == other.trimmed(),
        }
    }

    fn trimmed(&self) -> Self {
        let mut trimmed = self.clone();
        if let Self::Patch { patch, .. } = &mut trimmed {
            patch.truncate(patch.trim_end_matches('\n').len());
        }
        trimmed
    }

    fn show(&self) -> String {
        visible::without_controls(&serde_json::to_string(self).unwrap_or_default())
    }
}

/// One argv and the right answer to it.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Invocation {
    name: String,
    #[serde(default)]
    rules: Vec<String>,
    argv: Vec<String>,
    verdict: Detection,
}

impl Invocation {
    /// The case's name, which says what it shows.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the rules that it shows.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }

    /// The command line to classify. It is data: never run it.
    pub fn argv(&self) -> &[String] {
        &self.argv
    }

    /// Compares an answer with the right one.
    pub fn judge(&self, answer: &Detection) -> Verdict {
        if self.verdict.agrees_with(answer) {
            return Verdict::Passed;
        }
        let problem = format!("expected: {}\nactual:   {}", self.verdict.show(), answer.show());
        Verdict::Failed(self.failure(FailureKind::WrongAnswer, problem))
    }

    pub(crate) fn failure(&self, kind: FailureKind, problem: String) -> Failure {
        Failure::new(kind, &format!("argv: {:?}", self.argv), &self.rules, vec![problem])
    }

    pub(crate) fn parse_all(yaml: &[u8]) -> Result<Vec<Self>, String> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "format")]
            _format: Option<u32>,
            cases: Vec<Invocation>,
        }
        manifest::parse(yaml).map(|file: File| file.cases)
    }
}
