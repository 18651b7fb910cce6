//! Reads the calls of the vendors' editing tools. They are told apart by their arguments.

use serde_json::Value;
use v4a_parser::{FileOp, Occurrences};

use super::fields::{Fault, count, flag, optional_string, string};
use super::view::ViewRange;

const COMMANDS: [&str; 5] = ["view", "create", "str_replace", "insert", "undo_edit"];
const PATH_KEYS: [&str; 3] = ["file_path", "filePath", "path"];
const REPLACEMENT_KEYS: [[&str; 2]; 2] = [["old_string", "new_string"], ["oldString", "newString"]];
/// Each replacement searches the whole file.
const MOST_EDITS: usize = 1000;

pub(crate) enum EditorCall {
    Edits(Vec<FileOp<'static>>),
    View(String, Option<ViewRange>),
    UndoEdit(String),
}

/// `None` if the arguments are no such tool's.
pub(super) fn read(arguments: &Value) -> Option<Result<EditorCall, Fault>> {
    let has = |key: &&str| !arguments[key].is_null();
    let edits = ["edits", "content"].iter().chain(REPLACEMENT_KEYS.as_flattened()).any(has);
    match arguments["command"].as_str() {
        // The shell tools have a `command` too, but no `path` beside one word.
        Some(word)
            if COMMANDS.contains(&word) || has(&"path") && !word.contains(char::is_whitespace) =>
        {
            Some(text_editor(word, arguments))
        }
        _ if has(&"command") || has(&"cmd") => None,
        _ => (edits || PATH_KEYS.iter().any(has))
            .then(|| file_edits(arguments).map(EditorCall::Edits)),
    }
}

/// Anthropic's text editor.
fn text_editor(command: &str, arguments: &Value) -> Result<EditorCall, Fault> {
    let (path, text) = (string(arguments, "path")?.to_owned(), |key| {
        string(arguments, key).map(|it| it.to_owned().into())
    });
    let op = match command {
        "view" => return Ok(EditorCall::View(path, view_range(&arguments["view_range"])?)),
        "undo_edit" => return Ok(EditorCall::UndoEdit(path)),
        "create" => FileOp::Write { path: path.into(), content: text("file_text")? },
        "str_replace" => {
            // Under another name, the new text would be taken for absent, and the old one deleted.
            let is_known = |key: &str| ["command", "path", "old_str", "workdir"].contains(&key);
            let is_misnamed = arguments.as_object().into_iter().flatten().any(|(key, value)| {
                !is_known(key) && value.as_str().is_some_and(|it| !it.is_empty())
            });
            let new = if is_misnamed {
                string(arguments, "new_str")?
            } else {
                optional_string(arguments, "new_str")?.unwrap_or_default()
            };
            FileOp::Replace {
                path: path.into(),
                old: text("old_str")?,
                new: new.to_owned().into(),
                occurrences: occurrences(arguments)?,
            }
        }
        "insert" => {
            let after = count(&arguments["insert_line"])
                .ok_or("the call needs 'insert_line', as a number from 0")?;
            let key = if arguments["insert_text"].is_null() && !arguments["new_str"].is_null() {
                "new_str"
            } else {
                "insert_text"
            };
            FileOp::Insert { path: path.into(), after, text: text(key)? }
        }
        _ => return Err(format!("'command' must be one of {}", COMMANDS.join(", "))),
    };
    Ok(EditorCall::Edits(vec![op]))
}

fn view_range(range: &Value) -> Result<Option<ViewRange>, Fault> {
    let range = match range.as_array().map(Vec::as_slice) {
        None if range.is_null() => return Ok(None),
        Some([first, last]) if last.as_f64() == Some(-1.0) => {
            count(first).map(|first| (first, None))
        }
        Some([first, last]) => count(first).zip(count(last).map(Some)),
        _ => None,
    };
    let range = range.filter(|(first, last)| *first > 0 && last.is_none_or(|last| last >= *first));
    range.map(Some).ok_or_else(|| "'view_range' must be a first and a last line, counted from 1; a last line of -1 is the end".into())
}

/// `Edit`, `MultiEdit` and `Write`, Gemini's `replace` and `write_file`, and opencode's `edit`.
fn file_edits(arguments: &Value) -> Result<Vec<FileOp<'static>>, Fault> {
    let has = |key: &&str| !arguments[key].is_null();
    let path = string(arguments, PATH_KEYS.into_iter().find(has).unwrap_or(PATH_KEYS[0]))?;
    if PATH_KEYS.iter().any(|key| has(key) && arguments[key] != path) {
        return Err("the call names two different files".into());
    }
    if arguments["append"] == true
        || arguments["mode"].as_str().is_some_and(|it| it.contains("append") || it == "a")
    {
        return Err(
            "this tool cannot append. Give the file's whole text, or replace its last lines".into(),
        );
    }
    match (has(&"edits"), has(&"content"), REPLACEMENT_KEYS.as_flattened().iter().any(has)) {
        (true, false, false) => {
            let edits =
                arguments["edits"].as_array().filter(|it| (1..=MOST_EDITS).contains(&it.len()));
            let edits = edits.ok_or_else(|| {
                format!("'edits' must be a list of 1 to {MOST_EDITS} replacements")
            })?;
            edits.iter().map(|edit| replacement(path, edit)).collect()
        }
        (false, true, false) => Ok(vec![FileOp::Write {
            path: path.to_owned().into(),
            content: string(arguments, "content")?.to_owned().into(),
        }]),
        (false, false, true) => Ok(vec![replacement(path, arguments)?]),
        _ => {
            Err("the call needs either 'old_string' and 'new_string', or 'content', or 'edits'"
                .into())
        }
    }
}

fn replacement(path: &str, edit: &Value) -> Result<FileOp<'static>, Fault> {
    let keys =
        REPLACEMENT_KEYS.into_iter().find(|keys| keys.iter().any(|key| !edit[key].is_null()));
    let [old, new] = keys
        .unwrap_or(REPLACEMENT_KEYS[0])
        .map(|key| string(edit, key).map(|it| it.to_owned().into()));
    Ok(FileOp::Replace {
        path: path.to_owned().into(),
        old: old?,
        new: new?,
        occurrences: occurrences(edit)?,
    })
}

fn occurrences(edit: &Value) -> Result<Occurrences, Fault> {
    let replaces_all = flag(edit, &["replace_all", "replaceAll", "allow_multiple"])?;
    match &edit["expected_replacements"] {
        Value::Null => Ok(if replaces_all { Occurrences::All } else { Occurrences::ONE }),
        expected => count(expected)
            .filter(|it| *it > 0)
            .map(Occurrences::Exactly)
            .ok_or_else(|| "'expected_replacements' must be a number from 1".into()),
    }
}
