//! Reads the arguments of a tool call, whichever API brought it and whichever tool's names it uses.
//!
//! The arguments tell what kind of call it is. The tool's name only keeps a call that says it appends,
//! inserts or searches from replacing a whole file.

mod table;

use std::borrow::Cow;

use serde_json::Value;
use v4a_parser::{FileOp, Occurrences, Patch, Replacement};

use self::table::{Arguments, Meaning, meaning_of};
use super::fields::{Fault, argv, integer, parse_json};
use super::{Action, Order, search_blocks};
use crate::session::{LineRange, ViewOptions};
use crate::words::Subject;

const EDITOR_COMMANDS: [&str; 5] = ["view", "create", "str_replace", "insert", "undo_edit"];
/// A tool with one of these words in its name sends a part of a file as its `content`.
const PARTIAL_WORDS: [&str; 4] = ["append", "prepend", "insert", "search"];
/// Each replacement searches the whole file.
const MOST_EDITS: usize = 1000;

/// The kinds of call.
#[derive(Clone, Copy, Eq, PartialEq)]
enum Kind {
    Patch,
    Shell,
    Replace,
    /// Anthropic's `str_replace`, which may leave out an empty new text.
    EditorReplace,
    Edits,
    Write,
    Insert,
    View,
    UndoEdit,
}

/// Whether an argument of this name holds a patch.
pub(crate) fn is_patch_argument(name: &str) -> bool {
    meaning_of(name) == Some(Meaning::Patch)
}

/// The arguments are an object, or its JSON as a string.
pub(super) fn read(tool_name: &Value, arguments: &Value) -> Result<Order, Fault> {
    let object = unquoted("arguments", arguments)?;
    let mut arguments =
        Arguments::of(&object).ok_or("the call needs its arguments, as an object")?;
    let kind = kind_of(&mut arguments)?;
    let subject = match kind {
        Kind::Patch | Kind::Shell => Subject::Patch,
        Kind::View => Subject::Read,
        Kind::UndoEdit => Subject::Undo,
        Kind::Replace | Kind::EditorReplace | Kind::Edits | Kind::Write | Kind::Insert => {
            Subject::Edit
        }
    };
    let tool_name = tool_name.as_str().unwrap_or_default();
    order(kind, tool_name, arguments).map_err(|fault| Fault { subject, ..fault })
}

/// Open models send a list or an object as a string of JSON.
fn unquoted<'a>(name: &str, value: &'a Value) -> Result<Cow<'a, Value>, Fault> {
    let Some(json) = value.as_str() else { return Ok(Cow::Borrowed(value)) };
    let parsed = parse_json(json.as_bytes());
    parsed.map(Cow::Owned).map_err(|why| format!("the string in '{name}' {why}").into())
}

fn kind_of(arguments: &mut Arguments<'_>) -> Result<Kind, Fault> {
    if arguments.peek(Meaning::Patch).is_some() {
        return Ok(Kind::Patch);
    }
    if let Some(command) = arguments.peek(Meaning::Command) {
        // The shell tools have a `command` too, but no `path` beside one word.
        let word = command.as_str().filter(|word| !word.contains(char::is_whitespace));
        let is_editors =
            |word: &&str| EDITOR_COMMANDS.contains(word) || arguments.has(Meaning::Path);
        let Some(word) = word.filter(is_editors) else { return Ok(Kind::Shell) };
        arguments.take(Meaning::Command)?;
        return match word {
            "view" => Ok(Kind::View),
            "create" => Ok(Kind::Write),
            "str_replace" => Ok(Kind::EditorReplace),
            "insert" => Ok(Kind::Insert),
            "undo_edit" => Ok(Kind::UndoEdit),
            _ => Err(format!("'command' must be one of {}", EDITOR_COMMANDS.join(", ")).into()),
        };
    }
    let by_argument = [
        (Meaning::Edits, Kind::Edits),
        (Meaning::Old, Kind::Replace),
        (Meaning::InsertText, Kind::Insert),
        (Meaning::Content, Kind::Write),
    ];
    // An argument that is left empty decides only if no other does.
    let filled = by_argument.iter().find(|(meaning, _)| arguments.peek(*meaning).is_some());
    let given = filled.or_else(|| by_argument.iter().find(|(meaning, _)| arguments.has(*meaning)));
    match given {
        Some((_, kind)) => Ok(*kind),
        None if arguments.has(Meaning::InsertLine) => Ok(Kind::Insert),
        None if arguments.has(Meaning::New) => Ok(Kind::Replace),
        None if arguments.has(Meaning::Path) => {
            Err(arguments.lacks("'old_string' and 'new_string', or 'content'"))
        }
        None => Err(arguments.missing(Meaning::Patch)),
    }
}

fn order(kind: Kind, tool_name: &str, mut arguments: Arguments<'_>) -> Result<Order, Fault> {
    let arguments = &mut arguments;
    let action = match kind {
        Kind::Patch => Action::Patch {
            text: arguments.text(Meaning::Patch)?.into(),
            file: optional_path(arguments)?,
        },
        Kind::Shell => shell(arguments)?,
        Kind::Replace | Kind::EditorReplace => {
            let path = path(arguments)?;
            let replacement = replacement(arguments, kind == Kind::EditorReplace)?;
            edit(replace(path, vec![replacement], v4a_parser::Order::InSequence))
        }
        Kind::Edits => edits(arguments)?,
        Kind::Write => edit(write(tool_name, arguments)?),
        Kind::Insert => edit(insert(arguments)?),
        Kind::View => view(arguments)?,
        Kind::UndoEdit => Action::UndoEdit { path: path(arguments)? },
    };
    let directory = arguments.optional_text(Meaning::Workdir)?.unwrap_or_default().into();
    let is_dry_run = arguments.flag(Meaning::DryRun)?.unwrap_or(false);
    arguments.refuse_unread(kind == Kind::Write)?;
    Ok(Order { action, directory, is_dry_run })
}

fn edit(op: FileOp<'static>) -> Action {
    Action::Edits(Patch::new(vec![op]))
}

fn replace(
    path: String,
    replacements: Vec<Replacement<'static>>,
    order: v4a_parser::Order,
) -> FileOp<'static> {
    FileOp::Replace { path: path.into(), replacements, order }
}

fn optional_path(arguments: &mut Arguments<'_>) -> Result<Option<String>, Fault> {
    let path = arguments.optional_text(Meaning::Path)?.map(str::trim_end);
    Ok(path.filter(|path| !path.is_empty()).map(Into::into))
}

fn path(arguments: &mut Arguments<'_>) -> Result<String, Fault> {
    Ok(arguments.text(Meaning::Path)?.trim_end().into())
}

fn shell(arguments: &mut Arguments<'_>) -> Result<Action, Fault> {
    let argv = arguments.take(Meaning::Command)?.and_then(|command| argv(command.value));
    Ok(Action::Commands(vec![argv.ok_or("the command must be a string, or a list of strings")?]))
}

fn replacement(
    arguments: &mut Arguments<'_>,
    may_lack_new_text: bool,
) -> Result<Replacement<'static>, Fault> {
    let old = arguments.text(Meaning::Old)?;
    let new = match arguments.optional_text(Meaning::New)? {
        Some(new) => new,
        None if may_lack_new_text => "",
        None => return Err(arguments.missing(Meaning::New)),
    };
    let replaces_all = arguments.flag(Meaning::ReplaceAll)?.unwrap_or(false);
    let occurrences = match arguments.count(Meaning::ExpectedCount)? {
        Some(0) => return Err("'expected_replacements' must be a number from 1".into()),
        Some(count) => Occurrences::Exactly(count),
        None if replaces_all => Occurrences::All,
        None => Occurrences::ONE,
    };
    Ok(Replacement { old: old.to_owned().into(), new: new.to_owned().into(), occurrences })
}

fn edits(arguments: &mut Arguments<'_>) -> Result<Action, Fault> {
    let malformed = || format!("'edits' must be a list of 1 to {MOST_EDITS} replacements");
    let given = arguments.take(Meaning::Edits)?.ok_or_else(malformed)?;
    let list = unquoted(given.name, given.value)?;
    let list = list.as_array().map_or(std::slice::from_ref(&*list), Vec::as_slice);
    if !(1..=MOST_EDITS).contains(&list.len()) {
        return Err(malformed().into());
    }
    let mut path = optional_path(arguments)?;
    let mut order = v4a_parser::Order::InSequence;
    let mut replacements = Vec::with_capacity(list.len());
    for (number, edit) in (1..).zip(list) {
        let mut edit = Arguments::of(edit).ok_or_else(malformed)?;
        if edit.leaves_order_unknown() {
            order = v4a_parser::Order::Unknown;
        }
        let read = one_of_the_edits(&mut edit, &mut path);
        replacements.push(read.map_err(|fault| format!("edit {number}: {}", fault.why))?);
    }
    let path = path.ok_or_else(|| arguments.missing(Meaning::Path))?;
    Ok(edit(replace(path, replacements, order)))
}

/// An edit may repeat the call's path, or give it in the call's place.
fn one_of_the_edits(
    edit: &mut Arguments<'_>,
    path: &mut Option<String>,
) -> Result<Replacement<'static>, Fault> {
    if let Some(own) = optional_path(edit)? {
        let shared = path.get_or_insert_with(|| own.clone());
        if shared.trim_start_matches("./") != own.trim_start_matches("./") {
            return Err(format!("it names another file, {own}. Send one call for each file").into());
        }
    }
    let replacement = replacement(edit, false)?;
    edit.refuse_unread(false)?;
    Ok(replacement)
}

fn write(tool_name: &str, arguments: &mut Arguments<'_>) -> Result<FileOp<'static>, Fault> {
    let path = path(arguments)?;
    let content = arguments.text(Meaning::Content)?;
    if search_blocks::starts_with_block(content) && !name_has(tool_name, &["write", "create"]) {
        return Ok(replace(path, search_blocks::read(content)?, v4a_parser::Order::InSequence));
    }
    let mode = arguments.optional_text(Meaning::Mode)?.unwrap_or_default();
    let is_whole = matches!(mode, "" | "w" | "write" | "overwrite" | "rewrite" | "create" | "x");
    let appends = arguments.flag(Meaning::Append)?.unwrap_or(false);
    if appends || !is_whole || name_has(tool_name, &PARTIAL_WORDS) {
        return Err("by its tool's name, its 'mode' or its 'append', the call has only a part of the \
            file, and that cannot be appended or inserted. Give the file's whole text to a tool that \
            writes, or replace the lines next to the place by 'old_string' and 'new_string'"
            .into());
    }
    let may_replace =
        arguments.flag(Meaning::Overwrite)?.unwrap_or(!matches!(mode, "create" | "x"));
    Ok(FileOp::Write { path: path.into(), content: content.to_owned().into(), may_replace })
}

/// Whether a word of the name, in snake or camel case, starts with one of these.
fn name_has(name: &str, words: &[&str]) -> bool {
    let lower = name.to_ascii_lowercase();
    let starts_word = |(start, _): (usize, &str)| {
        !name[..start].ends_with(char::is_alphabetic)
            || name[start..].starts_with(char::is_uppercase)
    };
    words.iter().any(|word| lower.match_indices(word).any(starts_word))
}

fn insert(arguments: &mut Arguments<'_>) -> Result<FileOp<'static>, Fault> {
    let path = path(arguments)?;
    let after = arguments.count(Meaning::InsertLine)?;
    let after = after.ok_or_else(|| arguments.missing(Meaning::InsertLine))?;
    // The editor's older versions have the text in `new_str`.
    let is_older = arguments.peek(Meaning::InsertText).is_none() && arguments.has(Meaning::New);
    let text = arguments.text(if is_older { Meaning::New } else { Meaning::InsertText })?;
    Ok(FileOp::Insert { path: path.into(), after, text: text.to_owned().into() })
}

fn view(arguments: &mut Arguments<'_>) -> Result<Action, Fault> {
    let path = path(arguments)?;
    let lines = arguments.peek(Meaning::ViewRange).map(view_range).transpose()?;
    arguments.take(Meaning::ViewRange)?;
    let max_characters = arguments.count(Meaning::MaxCharacters)?;
    Ok(Action::View { path, options: ViewOptions { lines, max_characters } })
}

fn view_range(given: &Value) -> Result<LineRange, Fault> {
    let range = unquoted("view_range", given)?;
    let numbers = match range.as_array().map(Vec::as_slice) {
        Some([first, last]) => integer(first).zip(integer(last)),
        _ => None,
    };
    let range = numbers.ok_or(LineRange::EXPECTED).and_then(LineRange::try_from);
    range.map_err(|expected| format!("'view_range': {expected}").into())
}
