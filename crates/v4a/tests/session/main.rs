//! Sessions, on disk and on a host.

mod calls;
mod denied;
mod history;
mod hosts;
mod merges;
mod parts;
mod repeats;
mod replacements;
mod review;
mod table;

use std::collections::BTreeMap;
use std::path::{MAIN_SEPARATOR, Path};
use std::pin::pin;
use std::process::{Command, Stdio};
use std::task::{Context, Poll, Waker};

use v4a::{Error, Memory, Options, Session, Workspace};
use v4a_conformance::{Entry, Scenario, Scratch, Tree};

type Files = BTreeMap<String, Vec<u8>>;

fn patch(body: &str) -> String {
    format!("*** Begin Patch\n{body}*** End Patch\n")
}

fn files(texts: &[(&str, &str)]) -> Files {
    texts.iter().map(|(path, text)| (path.to_string(), text.as_bytes().into())).collect()
}

fn code(error: Error) -> &'static str {
    error.to_json().errors[0].code.as_str()
}

fn in_memory(texts: &[(&str, &str)], options: Options) -> (Memory, Session) {
    let memory = Memory::from_files(texts.iter().copied()).unwrap();
    (memory.clone(), Session::new(Workspace::with_file_system(memory, options)))
}

fn text(memory: &Memory, path: &str) -> String {
    String::from_utf8(memory.files()[path].bytes().into()).unwrap()
}

fn write_files(root: &Path, files: &Files) {
    for (path, bytes) in files {
        std::fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
        std::fs::write(root.join(path), bytes).unwrap();
    }
}

fn files_of(tree: &Tree) -> Files {
    let file = |(path, entry): (&Path, &Entry)| match entry {
        Entry::File { content, .. } => {
            Some((path.to_str()?.replace(MAIN_SEPARATOR, "/"), content.clone()))
        }
        _ => None,
    };
    tree.iter().filter_map(file).collect()
}

fn read_files(root: &Path) -> Files {
    files_of(&Tree::read(root).unwrap())
}

/// `None` for the scenarios whose links or modes Windows cannot hold.
fn scratch(scenario: &Scenario) -> Option<Scratch<'_>> {
    match Scratch::new(scenario) {
        Err(_) if cfg!(windows) => None,
        scratch => Some(scratch.unwrap()),
    }
}

fn git(directory: &Path, args: &[&str], input: &[u8]) {
    let mut git = Command::new("git");
    // For Windows, git's system configuration sets `core.autocrlf`.
    git.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    git.current_dir(directory).args(args);
    let mut child = git.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), input).unwrap();
    assert!(child.wait().unwrap().success(), "{args:?}:\n{}", String::from_utf8_lossy(input));
}

/// What `git apply` makes of the files.
fn applied_by_git(files: &Files, diff: &[u8]) -> Files {
    let scratch = tempfile::tempdir().unwrap();
    write_files(scratch.path(), files);
    git(scratch.path(), &["apply", "--allow-empty"], diff);
    read_files(scratch.path())
}

/// The hosts of these tests never wait.
fn now<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => panic!("the session waits for something other than its host"),
    }
}
