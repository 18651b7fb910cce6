//! SEARCH/REPLACE blocks, which Mistral Vibe sends as the `content` of its editing tool.
//!
//! ```text
//! <<<<<<< SEARCH
//! port = 80
//! =======
//! port = 81
//! >>>>>>> REPLACE
//! ```

use v4a_parser::{Occurrences, Replacement, opens_search_block};

use super::Fault;

const FEWEST_MARKS: usize = 5;

/// Whether the text is meant as such blocks.
pub(super) fn starts_with_block(text: &str) -> bool {
    text.lines().find(|line| !is_between_blocks(line)).is_some_and(opens_search_block)
}

pub(super) fn read(text: &str) -> Result<Vec<Replacement<'static>>, Fault> {
    let malformed = || {
        Fault::from(
            "each block must be the lines '<<<<<<< SEARCH', the old text, one '=======', the new \
             text and '>>>>>>> REPLACE', with nothing between the blocks",
        )
    };
    let mut replacements = Vec::new();
    let mut lines = text.lines();
    while let Some(opener) = lines.find(|line| !is_between_blocks(line)) {
        let mut block = Vec::new();
        loop {
            match lines.next().filter(|line| !opens_search_block(line)).ok_or_else(malformed)? {
                line if closes_block(line) => break,
                line => block.push(line),
            }
        }
        let sides: Vec<_> = block.split(|line| is_run_of('=', line.trim_end())).collect();
        let ([old, new], true) = (&sides[..], opens_search_block(opener)) else {
            return Err(malformed());
        };
        let old = old.join("\n").into();
        let new = new.join("\n").into();
        replacements.push(Replacement { old, new, occurrences: Occurrences::ONE });
    }
    Ok(replacements)
}

fn is_between_blocks(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with("```")
}

fn closes_block(line: &str) -> bool {
    let marks = line.trim_end().strip_suffix(" REPLACE").unwrap_or_default();
    is_run_of('>', marks) || is_run_of('+', marks)
}

fn is_run_of(mark: char, text: &str) -> bool {
    text.len() >= FEWEST_MARKS && text.chars().all(|c| c == mark)
}
