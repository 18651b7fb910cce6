//! Reads one field of a call.

use serde_json::Value;

/// What is wrong with a call.
pub(super) type Fault = String;

pub(super) fn string<'a>(object: &'a Value, key: &str) -> Result<&'a str, Fault> {
    object[key].as_str().ok_or_else(|| format!("the call needs '{key}', as a string"))
}

pub(super) fn optional_string<'a>(object: &'a Value, key: &str) -> Result<Option<&'a str>, Fault> {
    match &object[key] {
        Value::Null => Ok(None),
        value => value.as_str().map(Some).ok_or_else(|| format!("'{key}' must be a string")),
    }
}

/// Whether any of these is true. A `"true"` in quotes is refused, since it was not meant as false.
pub(super) fn flag(object: &Value, keys: &[&str]) -> Result<bool, Fault> {
    keys.iter().try_fold(false, |is_set, key| match object[key] {
        Value::Null => Ok(is_set),
        Value::Bool(value) => Ok(is_set || value),
        _ => Err(format!("'{key}' must be true or false")),
    })
}

/// Gemini sends every number as a float.
pub(super) fn count(value: &Value) -> Option<usize> {
    value.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0).map(|it| it as usize)
}
