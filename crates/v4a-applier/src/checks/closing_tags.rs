//! The end of the tool call itself, at the end of the new text.
//!
//! ```text
//! - step one
//! </content>
//! </invoke>
//! ```
//!
//! A tag that the file opens is the file's own.

use super::{Damage, DamageKind, Form, Proposal};

/// The tags that models write around a call and its arguments.
const CALL_TAGS: [&str; 12] = [
    "arg_value",
    "content",
    "file_text",
    "function",
    "function_calls",
    "invoke",
    "new_str",
    "new_string",
    "parameter",
    "tool_call",
    "tool_use",
    "write_to_file",
];

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    match proposal.form {
        Form::Whole(text) | Form::Insertion(text) => unopened_tag(proposal, text, &[text]),
        Form::Replacements(replacements) => {
            let texts: Vec<_> = replacements.iter().map(|each| &*each.new).collect();
            texts.iter().find_map(|text| unopened_tag(proposal, text, &texts))
        }
        // The end of a call lies outside the patch's envelope, so it cannot get into a hunk.
        Form::Hunks(_) => None,
    }
}

fn unopened_tag(proposal: &Proposal<'_>, text: &str, all_new_texts: &[&str]) -> Option<Damage> {
    let (_, tag) = text.trim_end().strip_suffix('>')?.rsplit_once("</")?;
    let name = tag.rsplit(':').next()?;
    if !CALL_TAGS.contains(&name) {
        return None;
    }
    let opener = format!("<{tag}");
    let closer = format!("</{tag}>");
    let is_opened = all_new_texts.iter().any(|text| text.contains(&opener))
        || proposal.rewrite().is_none() && proposal.old_text().contains(&opener);
    if is_opened || proposal.old_text().contains(&closer) {
        return None;
    }
    let message = format!(
        "the new text ends in '{closer}', which closes a tool call and nothing in the file. Leave it \
         out. If it is meant, add it by an edit whose text goes on after it"
    );
    Some(Damage { kind: DamageKind::Garbled, message })
}
