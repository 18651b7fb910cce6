//! Finds whom to reply to in JSON that cannot be read whole.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

const KEPT: [&str; 7] = ["type", "call_id", "id", "caller", "method", "name", "toolUseId"];
/// Gemini and Bedrock have those fields one level down.
const WRAPPERS: [&str; 2] = ["functionCall", "toolUse"];

/// The fields that name a call, of those that stand before the fault in its JSON. A lone surrogate
/// or invalid UTF-8 in another field is no such fault.
pub fn salvage(text: &[u8]) -> Value {
    let mut found = Map::new();
    let _ = serde_json::Deserializer::from_slice(text).deserialize_map(Salvage(&mut found));
    found.into()
}

struct Salvage<'a>(&'a mut Map<String, Value>);

impl<'de> DeserializeSeed<'de> for Salvage<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Salvage<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a tool call")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            if KEPT.contains(&&*key) {
                self.0.insert(key, map.next_value()?);
            } else if WRAPPERS.contains(&&*key) {
                let mut inner = Map::new();
                let read = map.next_value_seed(Salvage(&mut inner));
                self.0.insert(key, inner.into());
                read?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        Ok(())
    }
}
