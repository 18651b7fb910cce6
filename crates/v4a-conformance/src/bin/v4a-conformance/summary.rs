//! The failures of a run, grouped by how bad they are and by rule.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::report::{Record, Status};

const MOST_NAMES: usize = 3;

/// A case is listed under each rule that it cites. Empty if nothing failed.
pub(crate) fn by_rule(records: &[Record]) -> String {
    let mut kinds = BTreeMap::<_, Vec<&Record>>::new();
    for record in records.iter().filter(|record| record.status == Status::Failed) {
        record.kind.into_iter().for_each(|kind| kinds.entry(kind).or_default().push(record));
    }
    let section =
        |(kind, failed): (_, Vec<_>)| format!("{kind}: {}\n{}\n", failed.len(), rows(&failed));
    kinds.into_iter().map(section).collect()
}

fn rows(failed: &[&Record]) -> String {
    let mut rules = BTreeMap::<&str, Vec<String>>::new();
    for record in failed {
        let none = record.rules.is_empty().then_some("(no rule)");
        for rule in record.rules.iter().map(String::as_str).chain(none) {
            rules.entry(rule).or_default().push(record.name.escape_debug().to_string());
        }
    }
    let mut rules = Vec::from_iter(rules);
    rules.sort_by_key(|(_, names)| Reverse(names.len()));
    let row = |(rule, names): (&str, Vec<String>)| {
        let more = if names.len() > MOST_NAMES { ", …" } else { "" };
        let shown = names[..names.len().min(MOST_NAMES)].join(", ");
        format!("{:>5}  {}: {shown}{more}\n", names.len(), rule.escape_debug())
    };
    rules.into_iter().map(row).collect()
}
