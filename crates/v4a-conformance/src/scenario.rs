//! A scenario folder, loaded: a tree, a patch or a list of edits, and what each profile must make of them.

use std::collections::BTreeMap;
use std::path::Path;

use crate::manifest::{self, Entries, Manifest, Section};
use crate::terms::ROOT;
use crate::{Entry, Error, Form, Outcome, Profile, Tree, edits, reach};

/// One point of behaviour.
#[derive(Clone, Debug)]
pub struct Scenario {
    name: String,
    description: String,
    form: Form,
    /// The bytes of `patch.txt` or of `edits.json`.
    pub(crate) patch: Vec<u8>,
    pub(crate) absolute_paths: bool,
    unix_only: bool,
    pub(crate) input: Tree,
    pub(crate) expectations: BTreeMap<Profile, Expectation>,
}

#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub(crate) rules: Vec<String>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) tree: Tree,
    pub(crate) stdout: Option<String>,
    pub(crate) stderr: Option<String>,
    pub(crate) mentions: Vec<String>,
}

impl Scenario {
    /// Loads the folder that holds a `patch.txt` or an `edits.json`.
    pub fn load(dir: &Path) -> Result<Self, Error> {
        Self::from_folder(dir, &Tree::read(dir)?)
    }

    /// The folder's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The point that it makes. Empty if it gives none.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Whether it holds a patch or a list of edits.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Whether it states a result for the profile.
    pub fn applies_to(&self, profile: Profile) -> bool {
        self.expectations.contains_key(&profile)
    }

    /// Whether its paths mean on this system what they are meant to. If not, skip it.
    pub fn suits_this_system(&self) -> bool {
        !(self.unix_only && cfg!(windows))
    }

    /// The names of the rules that it shows under the profile.
    pub fn rules(&self, profile: Profile) -> &[String] {
        self.expectations.get(&profile).map_or(&[], |expectation| &expectation.rules)
    }

    /// A change beside or to the file `f`, which holds the line `old`. It states no result.
    pub(crate) fn trivial(form: Form, patch: &str) -> Self {
        Self {
            name: "trivial".into(),
            description: "One line is replaced.".into(),
            form,
            patch: patch.into(),
            absolute_paths: false,
            unix_only: false,
            input: Tree::from_iter([(Path::new(ROOT).join("f"), Entry::file("old\n", None))]),
            expectations: BTreeMap::new(),
        }
    }

    pub(crate) fn from_folder(dir: &Path, folder: &Tree) -> Result<Self, Error> {
        let name = dir.file_name().unwrap_or(dir.as_os_str()).to_string_lossy();
        Self::parse(name.into_owned(), folder).map_err(Error::malformed(dir))
    }

    fn parse(name: String, folder: &Tree) -> Result<Self, String> {
        let (form, patch) = stored_change(folder)?;
        let edits = match form {
            Form::Patch => None,
            Form::Edits => {
                Some(edits::parse(patch).map_err(|problem| format!("edits.json: {problem}"))?)
            }
        };
        let manifest: Manifest = match folder.get("scenario.yaml") {
            Some(Entry::File { content, .. }) => {
                manifest::parse(content).map_err(|problem| format!("scenario.yaml: {problem}"))?
            }
            Some(_) => return Err("scenario.yaml is not a regular file".into()),
            None => Manifest::default(),
        };
        // On Windows it is never run, and its paths may clash or lead out of the sandbox.
        let is_run = !(manifest.unix_only && cfg!(windows));
        let if_run = |entries| if is_run { entries } else { Entries::new() };
        let input = with_entries(stored_tree(folder, "input")?, if_run(manifest.entries))?;
        if is_run {
            match &edits {
                Some(edits) => reach::check_edits(&input, edits, manifest.absolute_paths)?,
                None => reach::check_patch(&input, patch, manifest.absolute_paths)?,
            }
        }

        let sections = match (form, manifest.codex, manifest.safe) {
            (Form::Patch, None, None) => [Some(Section::default()), Some(Section::default())],
            (Form::Patch, codex, safe) => [codex, safe],
            (Form::Edits, None, safe) => [None, Some(safe.unwrap_or_default())],
            (Form::Edits, Some(_), _) => {
                return Err("scenario.yaml: edits.json has no result under `codex`".into());
            }
        };
        let mut expectations = BTreeMap::new();
        for (profile, section) in [Profile::Codex, Profile::Safe].into_iter().zip(sections) {
            let Some(section) = section else { continue };
            let base = match section.tree.as_deref().unwrap_or("expected") {
                "unchanged" => input.clone(),
                "empty" => empty_root(),
                dir if folder.get(dir).is_some() => stored_tree(folder, dir)?,
                dir => return Err(format!("{dir}/ is missing")),
            };
            let expectation = Expectation {
                rules: [manifest.rules.clone(), section.rules].concat(),
                outcome: section.outcome,
                tree: with_entries(base, if_run(section.entries))?,
                stdout: section.stdout,
                stderr: section.stderr,
                mentions: section.mentions,
            };
            expectations.insert(profile, expectation);
        }
        Ok(Self {
            name,
            description: manifest.description,
            unix_only: manifest.unix_only,
            form,
            patch: patch.into(),
            absolute_paths: manifest.absolute_paths,
            input,
            expectations,
        })
    }
}

/// The one file of the folder that says what is to change.
fn stored_change(folder: &Tree) -> Result<(Form, &[u8]), String> {
    match (folder.get(Form::Patch.file_name()), folder.get(Form::Edits.file_name())) {
        (Some(Entry::File { content, .. }), None) => Ok((Form::Patch, content)),
        (None, Some(Entry::File { content, .. })) => Ok((Form::Edits, content)),
        (Some(_), Some(_)) => Err("it has both patch.txt and edits.json: keep one".into()),
        _ => Err("patch.txt is missing, and so is edits.json".into()),
    }
}

fn empty_root() -> Tree {
    Tree::from_iter([(ROOT, Entry::Directory)])
}

/// A directory of the scenario's folder, as the root of a sandbox.
fn stored_tree(folder: &Tree, dir: &str) -> Result<Tree, String> {
    if folder.get(dir).is_some_and(|entry| *entry != Entry::Directory) {
        return Err(format!("{dir} is not a directory"));
    }
    let mut tree = empty_root();
    for (path, entry) in folder.subtree(dir).iter() {
        let entry = match entry {
            // Checkouts and archives change modes, so only declared ones count.
            Entry::File { content, .. } => Entry::file(content.as_slice(), None),
            Entry::Directory => Entry::Directory,
            _ => return Err(format!("{dir}/{}: declare it under `entries`", path.display())),
        };
        tree.insert(Path::new(ROOT).join(path), entry);
    }
    Ok(tree)
}

fn with_entries(mut tree: Tree, entries: Entries) -> Result<Tree, String> {
    for (written, declared) in entries {
        let blame = |problem| format!("scenario.yaml: entry {}: {problem}", written.display());
        let path = reach::normalise(&Path::new(ROOT).join(&written))
            .filter(|path| path.file_name().is_some())
            .ok_or_else(|| blame("it lies outside the sandbox"))?;
        let entry = declared.into_entry(tree.get(&path)).map_err(blame)?;
        tree.insert(path, entry);
    }
    tree.check_shape()?;
    Ok(tree)
}
