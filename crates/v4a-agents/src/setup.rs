//! What an agent needs on disk to run the hook, and the command that it is to run.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Error;
use crate::rules::Rules;

/// Every file and settings entry that v4a writes has these words, by which it knows its own.
pub(crate) const SIGNATURE: &str = "Added by v4a install";

/// One thing that `v4a install` puts in place.
pub(crate) enum Piece {
    /// A file that is v4a's alone.
    File { path: PathBuf, content: String },
    /// A group of hooks in the list `hooks.<event>` of a JSON file that is shared with the user.
    Entry { path: PathBuf, event: &'static str, group: Value },
}

impl Piece {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::File { path, .. } | Self::Entry { path, .. } => path,
        }
    }
}

/// `v4a hook AGENT` with its options. The program is named in full, since it may be off the `PATH`.
pub(crate) struct HookCommand {
    words: Vec<String>,
}

impl HookCommand {
    pub(crate) fn new(program: &str, agent: &str, rules: &Rules) -> Result<Self, Error> {
        let mut words = vec![program.to_owned(), "hook".to_owned(), agent.to_owned()];
        words.extend(rules.deny.iter().map(|pattern| format!("--deny={pattern}")));
        words.extend(rules.encoding.iter().map(|label| format!("--encoding={label}")));
        match words.iter().find(|word| word.contains(char::is_control)) {
            Some(word) => Err(Error::BadCommand(word.clone())),
            None => Ok(Self { words }),
        }
    }

    /// For a Unix shell. It always succeeds, because some agents block an edit if a hook fails.
    pub(crate) fn for_sh(&self) -> String {
        // Only a NUL cannot be quoted, and `new` has refused control characters.
        let command = shlex::try_join(self.words.iter().map(String::as_str)).unwrap_or_default();
        format!("{command} || true")
    }

    /// The same for PowerShell, where curly single quotes also end a string.
    pub(crate) fn for_powershell(&self) -> String {
        let mut command = String::from("try { &");
        for word in &self.words {
            command.push_str(" '");
            for character in word.chars() {
                if matches!(character, '\'' | '\u{2018}'..='\u{201b}') {
                    command.push(character);
                }
                command.push(character);
            }
            command.push('\'');
        }
        command + " } catch {}; exit 0"
    }

    /// For the shell that agents run their hooks with on this system.
    pub(crate) fn for_this_system(&self) -> String {
        if cfg!(windows) { self.for_powershell() } else { self.for_sh() }
    }

    /// A JavaScript module in which `COMMAND` is this command's words.
    pub(crate) fn in_script(&self, parts: &[&str]) -> String {
        let words = Value::from(self.words.clone());
        let head =
            format!("// {SIGNATURE}, and removed by v4a uninstall.\nconst COMMAND = {words};\n");
        parts.iter().fold(head, |script, part| script + "\n" + part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_each_word_as_a_literal() {
        let rules = Rules { deny: vec!["$x\u{2019}".to_owned()], encoding: None };
        let command = HookCommand::new(r"C:\it's here\v4a.exe", "codex", &rules).unwrap();
        let words = "'C:\\it''s here\\v4a.exe' 'hook' 'codex' '--deny=$x\u{2019}\u{2019}'";
        assert_eq!(command.for_powershell(), format!("try {{ & {words} }} catch {{}}; exit 0"));
    }

    #[test]
    fn a_line_break_is_no_part_of_a_command() {
        let rules = Rules { deny: vec!["a\nb".to_owned()], encoding: None };
        assert!(matches!(HookCommand::new("v4a", "pi", &rules), Err(Error::BadCommand(_))));
    }
}
