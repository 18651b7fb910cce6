//! What JavaScript gets back: one line of JSON, and then bytes.

use serde_json::{Value, json};
use v4a::binding;

use crate::files::Files;

pub(crate) struct Reply {
    value: Value,
    data: Vec<u8>,
}

/// What JavaScript throws.
pub(crate) enum Fault {
    /// A `PatchError`.
    Refused(v4a::Error),
    /// A `DiffError`.
    NoPatch(String),
    /// A `TypeError`.
    Usage(String),
}

impl Reply {
    pub(crate) fn of(value: impl serde::Serialize) -> Result<Self, Fault> {
        Ok(Self { value: serde_json::to_value(value)?, data: Vec::new() })
    }

    pub(crate) fn with_data(value: Value, data: Vec<u8>) -> Self {
        Self { value, data }
    }

    pub(crate) fn with_files(value: Value, files: &Files) -> Self {
        let list = Vec::from_iter(files.iter().map(|(path, bytes)| (path, bytes.len())));
        let data = Vec::from_iter(files.values().map(Vec::as_slice)).concat();
        Self { value: json!([value, list]), data }
    }
}

pub(crate) fn encode(result: Result<Reply, Fault>) -> Vec<u8> {
    let (head, data) = match result {
        Ok(Reply { value, data }) => (Value::from_iter([("value", value)]), data),
        Err(fault) => (fault.to_json(), Vec::new()),
    };
    [head.to_string().as_bytes(), b"\n", &data].concat()
}

impl Fault {
    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Refused(error) => json!({"refused": error.to_json()}),
            Self::NoPatch(reason) => json!({"noPatch": reason}),
            Self::Usage(reason) => json!({"usage": reason}),
        }
    }
}

impl From<v4a::Error> for Fault {
    fn from(error: v4a::Error) -> Self {
        Self::Refused(error)
    }
}

impl From<binding::Fault> for Fault {
    fn from(fault: binding::Fault) -> Self {
        match fault {
            binding::Fault::Refused(error) => Self::Refused(error),
            binding::Fault::Usage(reason) => Self::Usage(reason),
        }
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        binding::Fault::from(error).into()
    }
}
