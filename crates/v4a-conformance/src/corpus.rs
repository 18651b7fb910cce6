//! A directory of scenarios, or the copy of ours that is built into the crate.

use std::path::Path;

use crate::{Entry, Error, Form, Invocation, Scenario, Tree};

const INVOCATIONS_FILE: &str = "invocations.yaml";

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/corpus.rs"));

/// Scenarios and invocation cases.
#[derive(Clone, Debug)]
pub struct Corpus {
    scenarios: Vec<Scenario>,
    edit_scenarios: Vec<Scenario>,
    invocations: Vec<Invocation>,
}

impl Corpus {
    /// The corpus of this release.
    pub fn embedded() -> Result<Self, Error> {
        Self::from_tree(Path::new("scenarios"), &embedded_tree())
    }

    /// Writes the corpus of this release into `dir`, which must be empty or missing.
    pub fn export_embedded(dir: &Path) -> Result<(), Error> {
        if dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            return Err(Error::io(dir)(std::io::ErrorKind::DirectoryNotEmpty.into()));
        }
        embedded_tree().write(dir)
    }

    /// Loads each folder in `dir` whose name has no leading dot, and `invocations.yaml` if it
    /// is there. A `dir` that is itself a scenario is a corpus of one.
    pub fn load(dir: &Path) -> Result<Self, Error> {
        if Form::ALL.iter().any(|form| dir.join(form.file_name()).exists()) {
            return Ok(Self::new(vec![Scenario::load(dir)?], Vec::new()));
        }
        let mut tree = Tree::default();
        for child in dir.read_dir().map_err(Error::io(dir))? {
            let child = child.map_err(Error::io(dir))?;
            let (name, path) = (child.file_name(), child.path());
            if name == INVOCATIONS_FILE {
                tree.insert(
                    name,
                    Entry::file(std::fs::read(&path).map_err(Error::io(&path))?, None),
                );
            } else if path.is_dir() && !name.as_encoded_bytes().starts_with(b".") {
                tree.insert(&name, Entry::Directory);
                for (below, entry) in Tree::read(&path)?.iter() {
                    tree.insert(Path::new(&name).join(below), entry.clone());
                }
            }
        }
        Self::from_tree(dir, &tree)
    }

    /// The scenarios that hold a patch, in order of name.
    pub fn scenarios(&self) -> &[Scenario] {
        &self.scenarios
    }

    /// The scenarios that hold replacements and writes, in order of name.
    pub fn edit_scenarios(&self) -> &[Scenario] {
        &self.edit_scenarios
    }

    /// The scenarios that hold a patch, and then those that hold edits.
    pub fn all_scenarios(&self) -> impl Iterator<Item = &Scenario> {
        self.scenarios.iter().chain(&self.edit_scenarios)
    }

    /// The invocation cases, in the order of their file.
    pub fn invocations(&self) -> &[Invocation] {
        &self.invocations
    }

    fn new(all: Vec<Scenario>, invocations: Vec<Invocation>) -> Self {
        let (scenarios, edit_scenarios) =
            all.into_iter().partition(|scenario| scenario.form() == Form::Patch);
        Self { scenarios, edit_scenarios, invocations }
    }

    fn from_tree(dir: &Path, tree: &Tree) -> Result<Self, Error> {
        let scenarios = tree
            .iter()
            .filter(|(path, entry)| **entry == Entry::Directory && path.iter().count() == 1)
            .map(|(name, _)| Scenario::from_folder(&dir.join(name), &tree.subtree(name)))
            .collect::<Result<_, _>>()?;
        let invocations = match tree.get(INVOCATIONS_FILE) {
            Some(Entry::File { content, .. }) => Invocation::parse_all(content)
                .map_err(Error::malformed(&dir.join(INVOCATIONS_FILE)))?,
            _ => Vec::new(),
        };
        Ok(Self::new(scenarios, invocations))
    }
}

fn embedded_tree() -> Tree {
    EMBEDDED.iter().map(|&(path, content)| (path, Entry::file(content, None))).collect()
}
