//! A line that is written in place of text which the model means to keep.
//!
//! ```text
//! old                      new
//! def load(path):          def load(path, mode):
//!     file = open(path)        # ... existing code ...
//!     return file.read()
//! ```
//!
//! The mark of a tool that has cut its output, such as `…212 tokens truncated…`, does the same harm.
//! Either is refused only where old lines disappear beside it.

use foldhash::HashSet;
use v4a_matcher::is_dots;
use v4a_parser::is_truncation_mark;

use super::{Damage, DamageKind, Passage, Proposal, has_letters, quoted};
use crate::line_diff::changed_runs;

const LONGEST_PLACEHOLDER: usize = 120;
const COMMENT_STARTS: [&str; 12] =
    ["//", "#", "/*", "<!--", "--", "{/*", "{#", ";", "%", "(*", "' ", "REM "];
/// Beside dots, one of these makes a placeholder.
const LEFT_OUT: [&str; 12] = [
    "existing",
    "rest of",
    "remaining",
    "unchanged",
    "the same",
    "same as",
    "as before",
    "omitted",
    "previous",
    "original",
    "other ",
    "snip",
];
/// Without dots, a placeholder has one word of each of these two lists, and only filler beside them.
const THINGS_KEPT: &str = "body class code component components config configuration content contents \
    file function functions implementation imports lines logic method methods rest sections styles \
    tests everything";
const WORDS_FOR_KEEPING: &str =
    "before brevity existing omitted original previous remaining rest same unchanged";
const FILLER: &str = "above all and are as below continues else exactly follow follows for go goes \
    here is keep kept of other remain remains stay stays the this your";
/// An old line was reworded, and not lost, if a new line has this share of its words, in percent.
const SHARED_WORDS: usize = 50;
/// Comparing each old line with each new one takes quadratic time.
const MOST_COMPARED_LINES: usize = 200;

pub(super) fn check(proposal: &Proposal<'_>) -> Option<Damage> {
    let passages = proposal.passages_with(is_stand_in);
    passages.iter().find_map(|passage| damage_in(passage, proposal.language.is_prose()))
}

fn is_stand_in(line: &str) -> bool {
    is_placeholder(line) || has_placeholder_inside(line) || is_truncation_mark(line)
}

/// As `function f() { /* ... existing code ... */ }` has. Amid code, bare dots say too little.
fn has_placeholder_inside(line: &str) -> bool {
    let comment = line.find("/*").and_then(|start| {
        let length = line[start..].find("*/")?;
        Some(&line[start..start + length + "*/".len()])
    });
    comment.is_some_and(|comment| has_letters(comment) && is_placeholder(comment))
}

fn damage_in(passage: &Passage<'_>, is_prose: bool) -> Option<Damage> {
    let old = telling_lines(&passage.old);
    let new = telling_lines(&passage.new);
    for run in changed_runs(&old, &new) {
        let removed = &old[run.old];
        let added = &new[run.new];
        let Some(position) = added.iter().position(|line| is_stand_in(line)) else { continue };
        // A document may show an elision in a new example, or reword one that it has.
        let fences_above = added[..position].iter().filter(|line| is_fence(line)).count();
        let is_in_example = fences_above % 2 == 1 || belongs_to_an_example(added[position]);
        if is_prose && is_in_example || removed.iter().any(|line| is_stand_in(line)) {
            continue;
        }
        let stand_in = added[position];
        if is_truncation_mark(stand_in) && !removed.is_empty() {
            return Some(truncation(stand_in));
        }
        if let Some(lost) = first_lost_line(removed, added) {
            return Some(placeholder(stand_in, lost));
        }
    }
    None
}

/// In a document, `// ...` and `// ... existing fields` shorten an example whose fence may be out of
/// sight. `// ... existing code ...` is what models write in place of any text.
fn belongs_to_an_example(line: &str) -> bool {
    let speaks_of_the_file = ["code", "content", "rest", "same", "unchanged", "truncated"];
    line.starts_with("//") && !speaks_of_the_file.iter().any(|word| line.contains(word))
}

/// Braces and blank lines are left out. They would match by chance, and part a stand-in from the
/// lines that it replaces.
fn telling_lines<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let tells = |line: &&str| has_letters(line) || is_fence(line) || is_stand_in(line);
    lines.iter().map(|line| line.trim()).filter(tells).collect()
}

fn is_fence(line: &str) -> bool {
    line.starts_with("```") || line.starts_with("~~~")
}

/// A removed line of which no added line is a rewording.
fn first_lost_line<'a>(removed: &[&'a str], added: &[&str]) -> Option<&'a str> {
    let real_lines = added.iter().filter(|line| !is_stand_in(line));
    let mut rewordings: Vec<_> = real_lines.take(MOST_COMPARED_LINES).map(|it| words(it)).collect();
    for line in removed.iter().filter(|line| has_letters(line)) {
        let own = words(line);
        let rewords = |other: &HashSet<&str>| {
            100 * own.intersection(other).count() >= SHARED_WORDS * own.len()
        };
        let Some(position) = rewordings.iter().position(rewords) else { return Some(line) };
        rewordings.remove(position);
    }
    None
}

fn words(line: &str) -> HashSet<&str> {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

fn is_placeholder(line: &str) -> bool {
    let line = line.trim();
    let is_comment = COMMENT_STARTS.iter().any(|start| line.starts_with(start));
    let is_aside = line.starts_with(['.', '…', '[', '(']);
    if line.len() > LONGEST_PLACEHOLDER || !is_comment && !is_aside {
        return false;
    }
    let lower = line.to_ascii_lowercase();
    // Bare dots are Python, and `...existing,` is JavaScript.
    let has_dots = is_dots(line) || ends_in_dots(line, is_comment);
    has_dots && LEFT_OUT.iter().any(|phrase| lower.contains(phrase))
        || is_comment && is_dots(line)
        || (is_comment || is_bracketed_phrase(line)) && says_only_that_text_is_kept(&lower)
}

/// As `// existing imports ...` and `(rest of the methods ...)` do. A comment that tells of work,
/// such as `// Load the remaining rows...`, does not count.
fn ends_in_dots(line: &str, is_comment: bool) -> bool {
    let text = line.trim_matches(|c: char| !c.is_alphanumeric() && c != '.' && c != '…');
    let Some((before, _)) = text.split_once("...").or_else(|| text.split_once('…')) else {
        return false;
    };
    let lower = before.to_ascii_lowercase();
    let first_word = lower.split(' ').next().unwrap_or_default();
    let names_kept_text = first_word.is_empty()
        || [WORDS_FOR_KEEPING, THINGS_KEPT, FILLER].iter().any(|list| has_word(list, first_word))
        || ["unchanged", "omitted", "the same", "as before"].iter().any(|it| lower.contains(it));
    names_kept_text && (is_comment || is_bracketed_phrase(line))
}

/// Words in brackets, with none of the punctuation that a list or a call has.
fn is_bracketed_phrase(line: &str) -> bool {
    let inside = line.strip_prefix(['[', '(']).and_then(|rest| rest.strip_suffix([']', ')']));
    inside.is_some_and(|inside| {
        inside.contains(' ') && inside.chars().all(|c| c.is_alphabetic() || " .…".contains(c))
    })
}

/// As `// rest of the code remains the same` does. `# Go on with the rest of the parts` says more.
fn says_only_that_text_is_kept(lower: &str) -> bool {
    let mut words = words(lower);
    words.remove("rem");
    let has_one_of = |list: &str| words.iter().any(|word| has_word(list, word));
    let is_known =
        |word: &&str| [THINGS_KEPT, WORDS_FOR_KEEPING, FILLER].iter().any(|it| has_word(it, word));
    let says_unchanged = ["unchanged", "same", "omitted"].iter().any(|word| words.contains(word));
    // `# Existing tests` and `## Previous configuration` are headings.
    let is_heading = words.len() <= 2 && !says_unchanged;
    has_one_of(WORDS_FOR_KEEPING)
        && (has_one_of(THINGS_KEPT) && !is_heading || says_unchanged && words.len() > 1)
        && words.iter().all(is_known)
}

fn has_word(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

fn placeholder(stand_in: &str, lost: &str) -> Damage {
    let message = format!(
        "'{}' reads as a placeholder, and the text in whose place it is written would be lost, such \
         as '{}'. Write that text out, or edit only the part that changes. If the comment is meant, \
         remove the text in one edit and add the comment in another",
        quoted(stand_in),
        quoted(lost)
    );
    Damage { kind: DamageKind::Placeholder, message }
}

fn truncation(mark: &str) -> Damage {
    let message = format!(
        "'{}' has a tool's truncation mark, so a part of the file would be lost. Write that part out, \
         or edit only the part that changes. If the mark is meant, add it in an edit that removes \
         nothing",
        quoted(mark)
    );
    Damage { kind: DamageKind::Garbled, message }
}

#[cfg(test)]
mod tests {
    use super::is_placeholder;

    #[test]
    fn placeholders_are_told_from_comments_and_code() {
        let placeholders = [
            "// ... rest unchanged ...",
            "# ...",
            "{/* existing components ... */}",
            "// rest of the code remains the same",
            "# Keep existing code here",
            "<!-- other sections omitted for brevity -->",
            "/* same as before */",
            "(rest of the methods ...)",
            "[Rest of the file unchanged]",
            "... existing code ...",
        ];
        for line in placeholders {
            assert!(is_placeholder(line), "{line}");
        }
        let others = [
            "# The caller's list should be unchanged.",
            "# Go on with the rest of the parts",
            "// If the value remains the same, skip the write",
            "// Load the remaining rows...",
            "## Existing tests",
            "...existing,",
            "[...previous, item]",
            "...",
        ];
        for line in others {
            assert!(!is_placeholder(line), "{line}");
        }
    }
}
