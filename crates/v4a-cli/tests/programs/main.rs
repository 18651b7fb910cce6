//! The programs, as processes. What the library can show is tested there.

mod command_line;
mod concurrency;
mod corpus;
mod crashes;
mod files;
mod manual;
mod sessions;
mod stored;
mod stress;
mod windows;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;
use v4a_conformance::{Entry, Tree};

const V4A: &str = env!("CARGO_BIN_EXE_v4a");
const APPLY_PATCH: &str = env!("CARGO_BIN_EXE_apply_patch");
const PROFILES: [&str; 2] = ["safe", "codex"];

fn tree(files: &[(&str, &str)]) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let tree: Tree = files.iter().map(|(path, text)| (path, Entry::file(*text, None))).collect();
    tree.write(scratch.path()).unwrap();
    scratch
}

fn read(root: impl AsRef<Path>) -> Tree {
    Tree::read(root.as_ref()).unwrap()
}

fn text(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn patch(body: &str) -> String {
    format!("*** Begin Patch\n{body}*** End Patch\n")
}

fn command(argv: &[&str], dir: impl AsRef<Path>, stdin: impl AsRef<[u8]>) -> Command {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(stdin.as_ref()).and_then(|()| input.rewind()).unwrap();
    let mut command = Command::new(argv[0]);
    command
        .args(&argv[1..])
        .current_dir(dir)
        .env_remove("V4A_PROFILE")
        .env_remove("NO_COLOR")
        .stdin(input);
    command
}

struct Ran {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn failed(self, code: i32, mention: &str) {
        assert!(
            self.code == Some(code) && self.stderr.contains(mention),
            "{:?}: {}",
            self.code,
            self.stderr
        );
    }
}

fn run(argv: &[&str], dir: impl AsRef<Path>, stdin: impl AsRef<[u8]>) -> Ran {
    command(argv, dir, stdin).output().unwrap_or_else(|error| panic!("{}: {error}", argv[0])).into()
}
