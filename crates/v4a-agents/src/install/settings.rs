//! Adds v4a's hook to a JSON file of the user's, and removes it. All else in the file is kept,
//! comments and layout included.

use std::path::Path;

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Error;
use crate::setup::SIGNATURE;
use crate::writer::split_bom;

/// The exact change that added the hook. Adding may also create a list, or spread a line over
/// several, and only this tells how the file was before.
#[derive(Deserialize, Serialize)]
pub(super) struct Addition {
    created_file: bool,
    removed: String,
    inserted: String,
}

impl Addition {
    fn between(before: Option<&str>, after: &str) -> Self {
        let old: Vec<_> = before.unwrap_or_default().chars().collect();
        let new: Vec<_> = after.chars().collect();
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = ends.take_while(|(old, new)| old == new).count();
        Self {
            created_file: before.is_none(),
            removed: old[start..old.len() - end].iter().collect(),
            inserted: new[start..new.len() - end].iter().collect(),
        }
    }

    /// The text without this change, if the change is still there just as it was made.
    fn undone_in(&self, text: &str) -> Option<String> {
        let occurs_once = text.matches(&self.inserted).count() == 1;
        occurs_once.then(|| text.replace(&self.inserted, &self.removed))
    }
}

/// The JSON of each of v4a's hooks for `event`. One that is commented out does not count.
pub(super) fn installed_hooks(path: &Path, text: &str, event: &str) -> Result<Vec<String>, Error> {
    let settings = Settings::parse(path, text)?;
    let groups = settings.groups_or_create(event)?.elements();
    let hooks = groups.iter().filter_map(CstNode::as_object).flat_map(|group| own_hooks(&group));
    Ok(hooks.map(|hook| hook.to_string()).collect())
}

/// The file's text with `group` as v4a's only hook for `event`.
pub(super) fn add(
    path: &Path,
    before: Option<&str>,
    event: &str,
    group: &Value,
    addition: &mut Option<Addition>,
) -> Result<String, Error> {
    let mut without_hook = before.map(str::to_owned);
    if let Some(text) = before {
        let groups = Settings::parse(path, text)?.groups_or_create(event)?.elements();
        let hook_count = installed_hooks(path, text, event)?.len();
        let has_group = groups.iter().any(|it| it.to_serde_value().as_ref() == Some(group));
        if has_group && hook_count == 1 {
            return Ok(text.to_owned());
        }
        if hook_count > 0 {
            without_hook = remove(path, text, event, addition.as_ref())?;
        }
    }
    let settings = Settings::parse(path, without_hook.as_deref().unwrap_or("{}\n"))?;
    settings.groups_or_create(event)?.append(to_input(group));
    let after = settings.text();
    *addition = Some(Addition::between(without_hook.as_deref(), &after));
    Ok(after)
}

/// The file's text without v4a's hook. `None` if the file was made for it and holds nothing else.
pub(super) fn remove(
    path: &Path,
    text: &str,
    event: &str,
    addition: Option<&Addition>,
) -> Result<Option<String>, Error> {
    let settings = Settings::parse(path, text)?;
    settings.remove_hook(event)?;
    let mut result = settings.text();
    let Some(addition) = addition else { return Ok(Some(result)) };
    // Undoing the recorded change also restores the layout. It is used if it gives the same JSON.
    if let Some(undone) = addition.undone_in(text).filter(|it| !it.contains(SIGNATURE))
        && let Ok(restored) = Settings::parse(path, &undone)
        && restored.remove_hook(event).is_ok()
        && restored.root.to_serde_value() == settings.root.to_serde_value()
    {
        result = undone;
    }
    let is_bare = result.chars().all(|it| it.is_whitespace() || it == '{' || it == '}');
    Ok(if addition.created_file && is_bare { None } else { Some(result) })
}

struct Settings<'a> {
    path: &'a Path,
    bom: &'a str,
    root: CstRootNode,
}

impl<'a> Settings<'a> {
    fn parse(path: &'a Path, text: &'a str) -> Result<Self, Error> {
        // The agents allow comments at most. Whatever else the parser could forgive is a mistake.
        let options = ParseOptions {
            allow_comments: true,
            allow_loose_object_property_names: false,
            allow_trailing_commas: false,
            allow_missing_commas: false,
            allow_single_quoted_strings: false,
            allow_hexadecimal_numbers: false,
            allow_unary_plus_numbers: false,
            allow_bare_decimal_point_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        let (bom, json) = split_bom(text);
        match CstRootNode::parse(json, &options) {
            Ok(root) => Ok(Self { path, bom, root }),
            Err(error) => Err(Error::bad_settings(path, format!("it is not valid JSON: {error}"))),
        }
    }

    fn text(&self) -> String {
        format!("{}{}", self.bom, self.root)
    }

    /// The list `hooks.<event>`, which is created if it is missing.
    fn groups_or_create(&self, event: &str) -> Result<CstArray, Error> {
        let wrong = |what: &str| Error::bad_settings(self.path, what);
        let top = self.root.object_value_or_create().ok_or_else(|| wrong("it is not an object"))?;
        let hooks = top.object_value_or_create("hooks");
        let hooks = hooks.ok_or_else(|| wrong("its \"hooks\" is not an object"))?;
        let groups = hooks.array_value_or_create(event);
        groups.ok_or_else(|| wrong(&format!("its \"{event}\" is not a list")))
    }

    /// Also removes each list and object that is left with nothing in it, not even a comment.
    fn remove_hook(&self, event: &str) -> Result<(), Error> {
        for group in self.groups_or_create(event)?.elements().iter().filter_map(CstNode::as_object)
        {
            let own = own_hooks(&group);
            let hook_count = group.array_value("hooks").map_or(0, |it| it.elements().len());
            if !own.is_empty() && own.len() == hook_count {
                group.remove();
            } else {
                own.into_iter().for_each(CstNode::remove);
            }
        }
        let top = self.root.object_value_or_set();
        remove_if_empty(&top.object_value_or_set("hooks"), event);
        remove_if_empty(&top, "hooks");
        Ok(())
    }
}

fn own_hooks(group: &CstObject) -> Vec<CstNode> {
    let hooks = group.array_value("hooks").map(|list| list.elements()).unwrap_or_default();
    hooks.into_iter().filter(|hook| hook.to_string().contains(SIGNATURE)).collect()
}

fn remove_if_empty(object: &CstObject, name: &str) {
    let Some(property) = object.get(name) else { return };
    let text = property.value().map(|value| value.to_string()).unwrap_or_default();
    if text.chars().filter(|it| !it.is_whitespace()).count() == "{}".len() {
        property.remove();
    }
}

fn to_input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(to_input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(name, it)| (name.clone(), to_input(it))).collect(),
        ),
    }
}
