//! Reads one field of a call. Models often send a number or a boolean as a string.

use serde_json::Value;

use crate::words::Subject;

/// Each takes some hundred bytes once it is parsed.
const MOST_JSON_VALUES: usize = 500_000;

/// What is wrong with a call.
pub(crate) struct Fault {
    pub(crate) why: String,
    /// What the call seems to ask for.
    pub(crate) subject: Subject,
}

impl<Why: Into<String>> From<Why> for Fault {
    fn from(why: Why) -> Self {
        Self { why: why.into(), subject: Subject::Call }
    }
}

/// Parses JSON that a model or a client has sent. It fails quickly for more values than would fit in
/// memory. The error completes a sentence about the JSON.
pub fn parse_json(json: &[u8]) -> Result<Value, String> {
    if json.len() > MOST_JSON_VALUES && has_too_many_values(json) {
        return Err(format!("has more than the limit of {MOST_JSON_VALUES} JSON values; split it"));
    }
    serde_json::from_slice(json).map_err(|error| format!("is not valid JSON: {error}"))
}

fn has_too_many_values(json: &[u8]) -> bool {
    let mut values = 0;
    let mut is_in_string = false;
    let mut bytes = json.iter();
    while let Some(byte) = bytes.next().filter(|_| values <= MOST_JSON_VALUES) {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => is_in_string = !is_in_string,
            b',' | b'[' | b'{' if !is_in_string => values += 1,
            _ => {}
        }
    }
    values > MOST_JSON_VALUES
}

pub(super) fn string<'a>(object: &'a Value, key: &str) -> Result<&'a str, Fault> {
    object[key].as_str().ok_or_else(|| format!("the call needs '{key}', as a string").into())
}

pub(super) fn optional_string<'a>(object: &'a Value, key: &str) -> Result<Option<&'a str>, Fault> {
    match &object[key] {
        Value::Null => Ok(None),
        Value::String(text) => Ok(Some(text)),
        _ => Err(format!("'{key}' must be a string").into()),
    }
}

/// An absent flag is false.
pub(super) fn flag(key: &str, value: &Value) -> Result<bool, Fault> {
    let word = match value {
        Value::String(word) => word.trim().to_ascii_lowercase(),
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Array(_) | Value::Object(_) => String::new(),
    };
    match word.as_str() {
        "true" | "1" => Ok(true),
        "false" | "0" | "null" => Ok(false),
        _ => Err(format!("'{key}' must be true or false").into()),
    }
}

/// Gemini sends every number as a float.
pub(super) fn integer(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0).then_some(number as i64)
}

pub(super) fn optional_count(key: &str, value: &Value) -> Result<Option<usize>, Fault> {
    if value.is_null() {
        return Ok(None);
    }
    let count = integer(value).and_then(|number| usize::try_from(number).ok());
    count.map(Some).ok_or_else(|| format!("'{key}' must be a number from 0").into())
}

/// A command is an argv, or a script for a shell.
pub(super) fn argv(command: &Value) -> Option<Vec<String>> {
    match command {
        Value::String(script) => Some(["bash", "-lc", script].map(Into::into).into()),
        Value::Array(words) => words.iter().map(|word| word.as_str().map(Into::into)).collect(),
        _ => None,
    }
}

/// The reply with those of these fields that the call has.
pub(super) fn echoing(mut reply: Value, call: &Value, keys: &[&str]) -> Value {
    for key in keys.iter().filter(|key| !call[key].is_null()) {
        reply[key] = call[key].clone();
    }
    reply
}
