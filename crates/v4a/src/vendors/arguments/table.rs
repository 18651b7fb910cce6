//! Every argument name that the editing tools use, with its meaning.
//!
//! Models mix the names of different tools, so any name may appear in any call. An argument that is
//! neither in this table nor used by the call is refused: it may say where the text was meant to go.

use serde_json::Value;

use crate::vendors::Fault;
use crate::vendors::fields::{flag, optional_count};

#[derive(Clone, Copy, Eq, PartialEq)]
pub(super) enum Meaning {
    Patch,
    /// A command of Anthropic's text editor, or one for a shell.
    Command,
    Path,
    Old,
    New,
    ReplaceAll,
    ExpectedCount,
    Edits,
    Content,
    Append,
    /// How a write opens its file, as in `"mode": "append"`.
    Mode,
    Overwrite,
    InsertLine,
    InsertText,
    ViewRange,
    MaxCharacters,
    DryRun,
    Workdir,
    /// It tells people about the call, or limits a shell, and has no bearing on any file.
    Harmless,
}

const NAMES: [(Meaning, &[&str]); 19] = [
    (Meaning::Patch, &["input", "patch", "patchText"]),
    (Meaning::Command, &["command", "cmd"]),
    (Meaning::Path, &["file_path", "filePath", "path"]),
    (Meaning::Old, &["old_string", "oldString", "old_str", "oldText", "old_text"]),
    (Meaning::New, &["new_string", "newString", "new_str", "newText", "new_text"]),
    (Meaning::ReplaceAll, &["replace_all", "replaceAll", "allow_multiple"]),
    (Meaning::ExpectedCount, &["expected_replacements"]),
    (Meaning::Edits, &["edits"]),
    (Meaning::Content, &["content", "file_text"]),
    (Meaning::Append, &["append"]),
    (Meaning::Mode, &["mode"]),
    (Meaning::Overwrite, &["overwrite"]),
    (Meaning::InsertLine, &["insert_line"]),
    (Meaning::InsertText, &["insert_text"]),
    (Meaning::ViewRange, &["view_range"]),
    (Meaning::MaxCharacters, &["max_characters"]),
    (Meaning::DryRun, &["dry_run", "dryRun"]),
    (Meaning::Workdir, &["workdir"]),
    (
        Meaning::Harmless,
        &[
            "description",
            "explanation",
            "instruction",
            "justification",
            "line_count",
            "reason",
            "security_risk",
            "summary",
            "task_progress",
            // Those of Codex's shell tools.
            "login",
            "max_output_tokens",
            "prefix_rule",
            "sandbox_permissions",
            "shell",
            "timeout",
            "timeout_ms",
            "tty",
            "with_escalated_permissions",
            "yield_time_ms",
        ],
    ),
];

/// Under these names pi looks for each edit in the original file, and other tools do not.
const NAMES_OF_UNKNOWN_ORDER: [&str; 2] = ["oldText", "old_text"];

pub(super) fn meaning_of(name: &str) -> Option<Meaning> {
    NAMES.iter().find(|(_, names)| names.contains(&name)).map(|(meaning, _)| *meaning)
}

fn usual_name(meaning: Meaning) -> &'static str {
    NAMES.iter().find(|(own, _)| *own == meaning).map_or("", |(_, names)| names[0])
}

#[derive(Clone, Copy)]
pub(super) struct Argument<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a Value,
    meaning: Option<Meaning>,
}

impl Argument<'_> {
    /// A model that must give every argument fills the unused ones so.
    fn is_blank(&self) -> bool {
        match self.value {
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            Value::Null | Value::Bool(_) | Value::Number(_) => false,
        }
    }

    fn is_off(&self) -> bool {
        matches!(flag(self.name, self.value), Ok(false))
    }
}

/// The arguments of a call, or of one of its edits, that have not been read yet.
pub(super) struct Arguments<'a>(Vec<Argument<'a>>);

impl<'a> Arguments<'a> {
    /// `None` if the value is no object.
    pub(super) fn of(object: &'a Value) -> Option<Self> {
        let given = object.as_object()?.iter().filter(|(_, value)| !value.is_null());
        let arguments =
            given.map(|(name, value)| Argument { name, value, meaning: meaning_of(name) });
        Some(Self(arguments.filter(|it| it.meaning != Some(Meaning::Harmless)).collect()))
    }

    fn all(&self, meaning: Meaning) -> impl Iterator<Item = &Argument<'a>> {
        self.0.iter().filter(move |argument| argument.meaning == Some(meaning))
    }

    /// Whether it is given, even as an empty string.
    pub(super) fn has(&self, meaning: Meaning) -> bool {
        self.all(meaning).next().is_some()
    }

    /// Its value, unless that is empty.
    pub(super) fn peek(&self, meaning: Meaning) -> Option<&'a Value> {
        self.all(meaning).find(|argument| !argument.is_blank()).map(|argument| argument.value)
    }

    pub(super) fn leaves_order_unknown(&self) -> bool {
        self.all(Meaning::Old).any(|argument| NAMES_OF_UNKNOWN_ORDER.contains(&argument.name))
    }

    /// Marks it as read. Two names for it must agree, unless one is left empty.
    pub(super) fn take(&mut self, meaning: Meaning) -> Result<Option<Argument<'a>>, Fault> {
        let taken: Vec<_> = self.0.extract_if(.., |it| it.meaning == Some(meaning)).collect();
        let mut filled = taken.iter().filter(|argument| !argument.is_blank());
        let Some(first) = filled.next() else { return Ok(taken.first().copied()) };
        match filled.find(|other| other.value != first.value) {
            Some(other) => Err(format!("'{}' and '{}' differ", first.name, other.name).into()),
            None => Ok(Some(*first)),
        }
    }

    pub(super) fn optional_text(&mut self, meaning: Meaning) -> Result<Option<&'a str>, Fault> {
        let Some(Argument { name, value, .. }) = self.take(meaning)? else { return Ok(None) };
        value.as_str().map(Some).ok_or_else(|| format!("'{name}' must be a string").into())
    }

    pub(super) fn text(&mut self, meaning: Meaning) -> Result<&'a str, Fault> {
        self.optional_text(meaning)?.ok_or_else(|| self.missing(meaning))
    }

    pub(super) fn missing(&self, meaning: Meaning) -> Fault {
        // Anthropic's editor has a name of its own for the content.
        let other_name = if meaning == Meaning::Content { " or 'file_text'" } else { "" };
        self.lacks(&format!("'{}'{other_name}", usual_name(meaning)))
    }

    /// An unknown argument is the likelier fault, since it may be the missing one.
    pub(super) fn lacks(&self, names: &str) -> Fault {
        let needed = format!("the call needs {names}");
        match self.0.iter().find(|argument| argument.meaning.is_none()) {
            Some(unknown) => format!("{needed}, and '{}' is not known", unknown.name).into(),
            None => needed.into(),
        }
    }

    pub(super) fn flag(&mut self, meaning: Meaning) -> Result<Option<bool>, Fault> {
        let given = self.take(meaning)?.filter(|argument| !argument.is_blank());
        given.map(|argument| flag(argument.name, argument.value)).transpose()
    }

    pub(super) fn count(&mut self, meaning: Meaning) -> Result<Option<usize>, Fault> {
        let Some(given) = self.take(meaning)?.filter(|it| !it.is_blank()) else { return Ok(None) };
        optional_count(given.name, given.value)
    }

    /// Fails for an argument with a value that has not been read. In a write even an unknown `false`
    /// is a value, since it may be what forbids replacing the file.
    pub(super) fn refuse_unread(&self, is_write: bool) -> Result<(), Fault> {
        let says_nothing = |argument: &&Argument<'_>| match argument.meaning {
            _ if argument.is_blank() => true,
            Some(_) => argument.is_off(),
            None => !is_write && *argument.value == false,
        };
        let Some(unread) = self.0.iter().find(|argument| !says_nothing(argument)) else {
            return Ok(());
        };
        let why = match unread.meaning {
            Some(_) => "does not go with the call's other arguments",
            None => "is not known, and may change what is meant",
        };
        Err(format!(
            "the argument '{}' {why}. Leave it out. To change a part of a file, give 'old_string' and \
             'new_string'",
            unread.name
        )
        .into())
    }
}
