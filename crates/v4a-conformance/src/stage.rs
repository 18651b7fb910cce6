//! A scenario given a place, in memory or on disk, and the judging of what happened there.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::scenario::Expectation;
use crate::terms::{ROOT, ROOT_PLACEHOLDER};
use crate::{
    Entry, Error, Failure, FailureKind, Form, Outcome, Profile, Scenario, Tree, Verdict, platform,
    visible,
};

const MOST_INPUTS_SHOWN: usize = 10;

impl Scenario {
    /// Places the scenario in a sandbox at an absolute path, without touching the disk. This is
    /// for file systems in memory; [`crate::Scratch`] makes a real sandbox.
    pub fn stage(&self, sandbox: &Path) -> Stage<'_> {
        Stage::new(self, sandbox)
    }
}

/// What an implementation did with a scenario.
#[derive(Clone, Debug)]
pub struct Observation {
    tree: Tree,
    outcome: Outcome,
    output: Option<(Vec<u8>, Vec<u8>)>,
}

impl Observation {
    /// The whole sandbox afterwards, with paths relative to it, and how the run ended.
    pub fn new(tree: Tree, outcome: Outcome) -> Self {
        Self { tree, outcome, output: None }
    }

    /// Adds what was printed. Without it, wording is not judged.
    pub fn with_output(self, stdout: impl Into<Vec<u8>>, stderr: impl Into<Vec<u8>>) -> Self {
        Self { output: Some((stdout.into(), stderr.into())), ..self }
    }

    /// The sandbox afterwards.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// How the run ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }
}

/// A scenario in a sandbox: a directory that holds the working directory, `root`, and whatever
/// the scenario puts beside it. Trees are relative to the sandbox, so `f` is at `root/f`.
#[derive(Clone, Debug)]
pub struct Stage<'a> {
    scenario: &'a Scenario,
    root: PathBuf,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(scenario: &'a Scenario, sandbox: &Path) -> Self {
        Self { scenario, root: sandbox.join(ROOT) }
    }

    /// The directory to apply the patch in.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether [`Stage::patch`] is a patch or a list of edits.
    pub fn form(&self) -> Form {
        self.scenario.form()
    }

    /// The patch, which need not be UTF-8. For a scenario with edits, it is their JSON text.
    pub fn patch(&self) -> Vec<u8> {
        match str::from_utf8(&self.scenario.patch) {
            Ok(text) if self.scenario.absolute_paths => match self.form() {
                Form::Patch => self.fill_in(text).into_bytes(),
                Form::Edits => self.fill_in_json(text).into_bytes(),
            },
            _ => self.scenario.patch.clone(),
        }
    }

    /// The whole sandbox before the patch.
    pub fn input(&self) -> Tree {
        self.place(&self.scenario.input)
    }

    /// Compares an observation with what the scenario states for the profile.
    pub fn judge(&self, profile: Profile, observed: &Observation) -> Verdict {
        let Some(expected) = self.scenario.expectations.get(&profile) else {
            return not_stated(profile);
        };
        let mut problems = Vec::new();
        if let Some(outcome) = expected.outcome.filter(|&outcome| outcome != observed.outcome) {
            let form = self.form();
            problems.push(format!("the {form} should be {outcome}, but was {}", observed.outcome));
        }
        let differences = self.place(&expected.tree).differences(&observed.tree);
        let is_untouched = || self.input().differences(&observed.tree).is_empty();
        let kind = match (differences.is_empty(), observed.outcome) {
            (true, _) if problems.is_empty() => FailureKind::Wording,
            (true, _) => FailureKind::WrongAnswer,
            (false, Outcome::Refused) if is_untouched() => FailureKind::Refusal,
            (false, _) => FailureKind::WrongEdit,
        };
        problems.extend(differences);
        if let Some((stdout, stderr)) = &observed.output {
            problems.extend(self.wording_problems(expected, stdout, stderr));
        }
        if problems.is_empty() {
            return Verdict::Passed;
        }
        Verdict::Failed(self.failure(profile, kind, problems))
    }

    /// A failure that shows the patch and the input.
    pub(crate) fn failure(
        &self,
        profile: Profile,
        kind: FailureKind,
        problems: Vec<String>,
    ) -> Failure {
        let Scenario { patch, input, .. } = self.scenario;
        let (description, rules) = (self.scenario.description(), self.scenario.rules(profile));
        let failure = Failure::new(kind, description, rules, problems);
        let failure = failure.showing(&self.form().to_string(), patch);
        input.leaves().take(MOST_INPUTS_SHOWN).fold(failure, |failure, (path, entry)| {
            let title = format!("input {}", visible::path(path));
            match entry {
                Entry::File { content, mode: None } => failure.showing(&title, content),
                Entry::File { content, mode: Some(mode) } => {
                    failure.showing(&format!("{title}, mode {mode:o}"), content)
                }
                _ if path == ROOT => failure.showing("input", b""),
                other => failure.showing(&title, format!("({})\n", other.describe()).as_bytes()),
            }
        })
    }

    fn wording_problems(
        &self,
        expected: &Expectation,
        stdout: &[u8],
        stderr: &[u8],
    ) -> Vec<String> {
        let mut problems = Vec::new();
        let streams = [("stdout", &expected.stdout, stdout), ("stderr", &expected.stderr, stderr)];
        for (stream, wanted, printed) in streams {
            if let Some(wanted) = wanted.as_deref().map(|text| self.fill_in(text))
                && platform::comparable(wanted.as_bytes()) != platform::comparable(printed)
            {
                problems.push(format!("{stream}: {}", visible::diff(wanted.as_bytes(), printed)));
            }
        }
        // The sandbox's random name must not satisfy a mention, such as that of a line number.
        let printed = String::from_utf8_lossy(&[stdout, stderr].concat())
            .replace(&*self.root.to_string_lossy(), ROOT_PLACEHOLDER);
        let is_mentioned = |mention: &str| {
            printed.contains(mention)
                || cfg!(windows) && printed.replace('\\', "/").contains(mention)
        };
        for mention in expected.mentions.iter().filter(|mention| !is_mentioned(mention)) {
            let [mention, printed] = [mention, &printed].map(|text| visible::text(text.as_bytes()));
            problems.push(format!("the output does not mention \"{mention}\": {printed}"));
        }
        problems
    }

    fn fill_in(&self, text: &str) -> String {
        text.replace(ROOT_PLACEHOLDER, &self.root.to_string_lossy())
    }

    /// The root goes inside a JSON string, where the backslashes of Windows need escapes.
    fn fill_in_json(&self, json: &str) -> String {
        let quoted = serde_json::Value::from(self.root.to_string_lossy()).to_string();
        json.replace(ROOT_PLACEHOLDER, &quoted[1..quoted.len() - 1])
    }

    fn place(&self, tree: &Tree) -> Tree {
        let place = |entry: &Entry| match entry {
            Entry::Symlink(target) => Entry::Symlink(
                target
                    .strip_prefix(ROOT_PLACEHOLDER)
                    .map_or(target.clone(), |to| self.root.join(to)),
            ),
            other => other.clone(),
        };
        tree.iter().map(|(path, entry)| (path, place(entry))).collect()
    }
}

pub(crate) fn not_stated(profile: Profile) -> Verdict {
    Verdict::Skipped(format!("it states no result for {profile}"))
}

/// A scenario's input in a temporary directory, which is removed on drop.
#[derive(Debug)]
pub struct Scratch<'a> {
    dir: TempDir,
    stage: Stage<'a>,
}

impl<'a> Scratch<'a> {
    /// Writes the input out. Where the platform lacks links, modes or FIFOs that it needs, the
    /// error is an [`Error::Io`] of kind [`std::io::ErrorKind::Unsupported`].
    pub fn new(scenario: &'a Scenario) -> Result<Self, Error> {
        if !scenario.suits_this_system() {
            return Err(Error::io(Path::new(scenario.name()))(
                std::io::ErrorKind::Unsupported.into(),
            ));
        }
        let dir = TempDir::with_prefix("v4a-").map_err(Error::io(&std::env::temp_dir()))?;
        let sandbox = platform::real_path(dir.path()).map_err(Error::io(dir.path()))?;
        let stage = scenario.stage(&sandbox);
        stage.input().write(&sandbox)?;
        Ok(Self { dir, stage })
    }

    /// The scenario as it is placed here.
    pub fn stage(&self) -> &Stage<'a> {
        &self.stage
    }

    /// The whole sandbox as it is now.
    pub fn read_tree(&self) -> Result<Tree, Error> {
        Tree::read(self.dir.path())
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        open_up(self.dir.path());
    }
}

/// A command may have closed directories to their owner, who could then not remove them.
fn open_up(directory: &Path) {
    let _ = platform::set_mode(directory, 0o700);
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            open_up(&entry.path());
        }
    }
}
