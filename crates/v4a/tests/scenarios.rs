//! Runs every scenario in process, under each profile that it states, on disk and in memory.

use std::io::ErrorKind;
use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use v4a::applier::{FileKind, FileSystem, Metadata};
use v4a::json::Edit;
use v4a::{Memory, Options, Patch, Workspace};
use v4a_conformance::{
    Corpus, Entry, Error, Form, Observation, Outcome, Profile, Scenario, Scratch, Stage, Tree,
    Verdict,
};

type Result<T> = std::result::Result<T, Failed>;
type Check = fn(&Scenario, Profile, Options) -> Result<Verdict>;

fn main() -> ExitCode {
    let corpus = Corpus::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios"));
    let mut trials = Vec::new();
    for scenario in corpus.unwrap().all_scenarios() {
        for (profile, options) in
            [(Profile::Codex, Options::codex()), (Profile::Safe, Options::safe())]
        {
            let places: [(_, Check); 2] = [("on_disk", on_disk), ("in_memory", in_memory)];
            for (place, check) in places.into_iter().filter(|_| scenario.applies_to(profile)) {
                let name = format!("{place}::{profile}::{}", scenario.name());
                let (scenario, options) = (scenario.clone(), options.clone());
                trials.push(Trial::ignorable_test(name, move || {
                    match check(&scenario, profile, options)? {
                        Verdict::Skipped(reason) => Ok(Completion::ignored_with(reason)),
                        verdict => Ok(verdict.into_result().map(|()| Completion::Completed)?),
                    }
                }));
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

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
    let applied = match stage.form() {
        Form::Edits => {
            let edits: Vec<Edit> = serde_json::from_str(text)?;
            workspace.apply_parsed(&edits.into_iter().map(Patch::from).collect())
        }
        _ => workspace.apply(text),
    };
    Ok(match applied {
        Ok(report) => {
            Observation::new(tree()?, Outcome::Applied).with_output(report.to_string(), "")
        }
        Err(error) => {
            Observation::new(tree()?, Outcome::Refused).with_output("", format!("{error}\n"))
        }
    })
}

fn on_disk(scenario: &Scenario, profile: Profile, options: Options) -> Result<Verdict> {
    let scratch = match Scratch::new(scenario) {
        Err(Error::Io { cause, .. }) if cause.kind() == ErrorKind::Unsupported => {
            return Ok(Verdict::Skipped("this platform cannot hold its input".into()));
        }
        other => other?,
    };
    let workspace = Workspace::open(scratch.stage().root(), options)?;
    let seen = run(&workspace, scratch.stage(), || Ok(scratch.read_tree()?))?;
    Ok(scratch.stage().judge(profile, &seen))
}

fn in_memory(scenario: &Scenario, profile: Profile, options: Options) -> Result<Verdict> {
    if !scenario.suits_this_system() {
        return Ok(Verdict::Skipped("its paths mean something else on this platform".into()));
    }
    let sandbox = Path::new("/sandbox");
    let stage = scenario.stage(sandbox);
    let memory = Memory::with_root(stage.root());
    for (path, entry) in stage.input().iter() {
        let path = sandbox.join(path);
        match entry {
            Entry::File { content, mode, .. } => {
                let metadata = mode.map_or(Metadata::Default, Metadata::Mode);
                memory.create(&path, &content.clone().into(), metadata)?;
            }
            Entry::Symlink(target) => memory.create_link(&path, target)?,
            Entry::Directory if path == stage.root() => {}
            Entry::Directory => memory.create_dir(&path)?,
            _ => return Ok(Verdict::Skipped("memory holds no FIFO".into())),
        }
    }
    let workspace = Workspace::with_file_system(memory.clone(), options);
    let seen = run(&workspace, &stage, || read_tree(&memory, sandbox))?;
    Ok(stage.judge(profile, &seen))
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
