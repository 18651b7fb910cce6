//! Finds whom to reply to in JSON that cannot be read whole.

use std::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde_json::{Map, Value};

use super::Api;

/// The fields that name a call, as far as they come before the fault in its JSON. A lone surrogate
/// or invalid UTF-8 in another field is no such fault. `more_fields` are kept too.
pub fn salvage(json: &[u8], more_fields: &[&str]) -> Value {
    let of_vendors = Api::ALL.iter().flat_map(|api| api.vendor().salvaged_fields());
    let wanted = of_vendors.chain(more_fields).copied().collect();
    let mut found = Map::new();
    let salvage = Salvage { wanted, found: &mut found };
    // The fault is known already, and what came before it has been kept.
    let _ = serde_json::Deserializer::from_slice(json).deserialize_map(salvage);
    found.into()
}

/// Keeps some fields of one object.
struct Salvage<'a> {
    wanted: Vec<&'a str>,
    found: &'a mut Map<String, Value>,
}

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
            let below =
                self.wanted.iter().filter_map(|it| it.strip_prefix(&key)?.strip_prefix('.'));
            let below: Vec<_> = below.collect();
            if self.wanted.contains(&&*key) {
                self.found.insert(key, map.next_value()?);
            } else if below.is_empty() {
                map.next_value::<IgnoredAny>()?;
            } else {
                let mut inner = Map::new();
                let read = map.next_value_seed(Salvage { wanted: below, found: &mut inner });
                self.found.insert(key, inner.into());
                read?;
            }
        }
        Ok(())
    }
}
