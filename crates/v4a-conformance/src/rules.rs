//! What the specification says in each of its rules.

pub(crate) static RULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

/// The specification's words for a rule, such as `match.cursor`, in Markdown.
pub fn rule_text(name: &str) -> Option<&'static str> {
    RULES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}
