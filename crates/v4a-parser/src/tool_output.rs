//! Lines that a tool has written, and that are no text of a file.

const LONGEST_NOTICE: usize = 200;
/// What a tool says that it has cut.
const CUT_THINGS: [&str; 11] = [
    "bytes",
    "characters",
    "chars",
    "content",
    "file",
    "line",
    "lines",
    "output",
    "response",
    "text",
    "tokens",
];

/// Whether the line is, or holds, the mark that a tool leaves where it has cut its output, such as
/// `…1532 tokens truncated…`.
pub fn is_truncation_mark(line: &str) -> bool {
    let says_so = |text: &str| {
        let text = text.to_ascii_lowercase();
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let is_what = |word: &str| CUT_THINGS.contains(&word) || word.parse::<u64>().is_ok();
        let is_cut = |word: &str| matches!(word, "truncated" | "clipped" | "omitted");
        let is_code = text.contains(['"', '=', '{']) || words.contains(&"if");
        !is_code
            && words
                .array_windows()
                .any(|[a, b]| is_what(a) && is_cut(b) || is_cut(a) && is_what(b))
    };
    let line = line.trim();
    let is_notice = line.len() <= LONGEST_NOTICE
        && line.starts_with(['[', '(', '<', '.', '…'])
        && line.ends_with([']', ')', '>', '.', '…']);
    // Codex cuts in the middle of a line.
    let is_inline = |part: &str| {
        part.ends_with(" truncated")
            && part.starts_with(|c: char| c.is_ascii_digit())
            && says_so(part)
    };
    is_notice && says_so(line)
        || ends_in_cut_mark(line)
        || !line.is_ascii()
            // In a string of code, a quote follows the mark.
            && (!line.contains(['"', '\'', '`']) || line.ends_with(" truncated…"))
            && line.split('…').skip(1).any(is_inline)
}

/// Whether the line ends as `f.read(...[truncated]` or `x = 1... (line truncated to 2000 chars)` do,
/// or is just `[truncated]`. In code that prints such a mark, a quote follows it.
fn ends_in_cut_mark(line: &str) -> bool {
    let Some(unclosed) = line.trim_end_matches(['.', '…', ' ']).strip_suffix([']', ')', '>'])
    else {
        return false;
    };
    let Some((before, inside)) = unclosed.rsplit_once(['[', '(', '<']) else { return false };
    let follows_dots = before.trim_end().ends_with("...") || before.trim_end().ends_with('…');
    // `[line for line in truncated]` is Python.
    let is_comprehension = inside.contains(" for ") && inside.contains(" in ");
    let is_set_apart =
        follows_dots || before.is_empty() && line.starts_with('[') && !is_comprehension;
    let is_words = inside.chars().all(|c| c.is_alphanumeric() || " .…:".contains(c));
    is_set_apart
        && is_words
        && inside.split([' ', '.', '…', ':']).any(|word| word.eq_ignore_ascii_case("truncated"))
}

/// Whether the line opens a block of the SEARCH/REPLACE format.
pub fn opens_search_block(line: &str) -> bool {
    let marks = line.trim_end().strip_suffix(" SEARCH").unwrap_or_default();
    marks.len() >= 5 && ['<', '-'].iter().any(|mark| marks.chars().all(|c| c == *mark))
}
