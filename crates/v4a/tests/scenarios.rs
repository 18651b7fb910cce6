//! Runs every scenario in process, under each profile that it states, on disk and in memory.

use std::path::Path;

use v4a::applier::{FileKind, FileSystem, Metadata};
use v4a::{Memory, Options, Workspace};
use v4a_conformance::{Entry, Observation, Outcome, Profile, Scenario, Scratch, Stage, Tree};

type Result<T = ()> = datatest_stable::Result<T>;

fn run(
    workspace: &Workspace,
    stage: &Stage<'_>,
    tree: impl FnOnce() -> Result<Tree>,
) -> Result<Observation> {
    let patch = stage.patch();
    let Ok(text) = std::str::from_utf8(&patch) else {
        // The library takes text, and the wording for such bytes is the programs'.
        assert!(v4a::read_patch(&patch[..], workspace.options()).is_err());
        return Ok(Observation::new(tree()?, Outcome::Refused));
    };
    Ok(match workspace.apply(text) {
        Ok(report) => {
            Observation::new(tree()?, Outcome::Applied).with_output(report.to_string(), "")
        }
        Err(error) => {
            Observation::new(tree()?, Outcome::Refused).with_output("", format!("{error}\n"))
        }
    })
}

fn each_profile(
    patch_file: &Path,
    check: impl Fn(&Scenario, Profile, Options) -> Result,
) -> Result {
    let scenario = Scenario::load(patch_file.parent().unwrap())?;
    let profiles = [(Profile::Codex, Options::codex()), (Profile::Safe, Options::safe())];
    let mut stated = profiles.into_iter().filter(|(profile, _)| scenario.applies_to(*profile));
    stated.try_for_each(|(profile, options)| {
        check(&scenario, profile, options)
            .map_err(|error| format!("under {}: {error}", profile.name()).into())
    })
}

fn on_disk(patch_file: &Path) -> Result {
    each_profile(patch_file, |scenario, profile, options| {
        let scratch = Scratch::new(scenario)?;
        let workspace = Workspace::open(scratch.stage().root(), options)?;
        let seen = run(&workspace, scratch.stage(), || Ok(scratch.read_tree()?))?;
        Ok(scratch.stage().judge(profile, &seen).into_result()?)
    })
}

fn in_memory(patch_file: &Path) -> Result {
    each_profile(patch_file, |scenario, profile, options| {
        let sandbox = Path::new("/sandbox");
        let stage = scenario.stage(sandbox);
        let memory = Memory::with_root(stage.root());
        for (path, entry) in stage.input().iter() {
            let path = sandbox.join(path);
            match entry {
                Entry::File { content, mode, .. } => {
                    memory.create(
                        &path,
                        &content.clone().into(),
                        mode.map_or(Metadata::Default, Metadata::Mode),
                    )?;
                }
                Entry::Symlink(target) => memory.create_link(&path, target)?,
                Entry::Directory if path == stage.root() => {}
                Entry::Directory => memory.create_dir(&path)?,
                // Memory holds no FIFOs; these scenarios run on disk only.
                _ => return Ok(()),
            }
        }
        let workspace = Workspace::with_file_system(memory.clone(), options);
        let seen = run(&workspace, &stage, || read_tree(&memory, sandbox))?;
        Ok(stage.judge(profile, &seen).into_result()?)
    })
}

fn read_tree(memory: &Memory, sandbox: &Path) -> Result<Tree> {
    let (mut tree, mut pending) = (Tree::default(), vec![sandbox.to_owned()]);
    while let Some(directory) = pending.pop() {
        for path in memory.list(&directory)?.iter().map(|name| directory.join(name)) {
            let stat = memory.stat(&path)?.unwrap();
            let entry = match stat.kind {
                FileKind::File => {
                    Entry::file(memory.read(&path, u64::MAX)?.0.bytes(), Some(stat.mode))
                }
                FileKind::Link => Entry::Symlink(memory.read_link(&path)?),
                _ => {
                    pending.push(path.clone());
                    Entry::Directory
                }
            };
            tree.insert(path.strip_prefix(sandbox)?, entry);
        }
    }
    Ok(tree)
}

datatest_stable::harness! {
    { test = on_disk, root = "../../scenarios", pattern = r"^[^/]+/patch\.txt$" },
    { test = in_memory, root = "../../scenarios", pattern = r"^[^/]+/patch\.txt$" },
}
