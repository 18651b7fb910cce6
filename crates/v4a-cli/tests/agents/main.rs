//! `v4a install` and `v4a hook`, as processes in a scratch home, with no agent.
//! `cargo xtask agents test` runs the real agents.

mod hook;
mod install;
mod privacy;
mod stored;

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;
use v4a_conformance::Tree;

const V4A: &str = env!("CARGO_BIN_EXE_v4a");

/// A user with a home directory and a project, and with no program on the `PATH`.
struct User {
    home: PathBuf,
    project: PathBuf,
    _scratch: TempDir,
}

impl User {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let home = scratch.path().join("home");
        let project = scratch.path().join("project");
        fs::create_dir_all(&home).unwrap();
        fs::create_dir_all(project.join(".git")).unwrap();
        Self { home, project, _scratch: scratch }
    }

    fn run(&self, program: &str, arguments: &[&str], stdin: &str) -> Output {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(stdin.as_bytes()).unwrap();
        input.rewind().unwrap();
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.project).stdin(input).env_clear();
        command.env("HOME", &self.home).env("USERPROFILE", &self.home).env("PATH", "");
        command.output().unwrap()
    }

    #[track_caller]
    fn succeeds(&self, arguments: &[&str]) -> String {
        let output = self.run(V4A, arguments, "");
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    /// Returns the error.
    #[track_caller]
    fn fails(&self, arguments: &[&str]) -> String {
        let output = self.run(V4A, arguments, "");
        assert_eq!(output.status.code(), Some(1), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    /// The hook's reply, which is null if the call passes. The hook must leave the project alone.
    #[track_caller]
    fn hook(&self, arguments: &[&str], message: &Value) -> Value {
        let before = tree(&self.project);
        let output = self.run(V4A, &[&["hook"], arguments].concat(), &message.to_string());
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert_eq!(tree(&self.project), before);
        if output.stdout.is_empty() {
            return Value::Null;
        }
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// What a plugin's script sends, once the model has read the files in `seen`.
    fn script_call(&self, tool: &str, arguments: Value, seen: &[&str]) -> Value {
        json!({"tool": tool, "arguments": arguments, "directory": self.project, "seen": seen})
    }

    /// The reply to an edit by Claude Code.
    fn claude_edit(&self, path: &str, old: &str, new: &str, seen: &[&str]) -> Value {
        let arguments = json!({"file_path": path, "old_string": old, "new_string": new});
        self.hook(&["claude"], &self.script_call("Edit", arguments, seen))
    }

    fn codex_call(&self, operations: &str) -> Value {
        let patch = format!("*** Begin Patch\n{operations}*** End Patch");
        json!({"cwd": self.project, "tool_name": "apply_patch", "tool_input": {"command": patch}})
    }

    fn put(&self, name: &str, content: impl AsRef<[u8]>) {
        write(&self.project.join(name), content);
    }
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

fn text(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn tree(root: &Path) -> Tree {
    Tree::read(root).unwrap()
}
