//! The format's markers, and what merely looks like one.

pub(crate) const BEGIN: &str = "*** Begin Patch";
pub(crate) const END: &str = "*** End Patch";
pub(crate) const ENVIRONMENT: &str = "*** Environment ID:";
pub(crate) const ADD: &str = "*** Add File: ";
pub(crate) const DELETE: &str = "*** Delete File: ";
pub(crate) const UPDATE: &str = "*** Update File: ";
pub(crate) const MOVE: &str = "*** Move to: ";
pub(crate) const END_OF_FILE: &str = "*** End of File";
pub(crate) const NO_NEWLINE: &str = "\\ No newline at end of file";

/// Drops up to two carriage returns, as Codex does: a patch converted to CRLF twice still reads.
pub(crate) fn without_cr(line: &str) -> &str {
    let line = line.strip_suffix('\r').unwrap_or(line);
    line.strip_suffix('\r').unwrap_or(line)
}

/// Whether the line was meant as a marker, however misspelt. Such a line is never content or prose.
pub(crate) fn resembles_marker(line: &str) -> bool {
    let line = line.trim_start();
    if !line.starts_with("**") && !line.starts_with("\\*\\*") {
        return false;
    }
    let words = line.trim_start_matches(['*', '\\']).trim_start();
    let starts_with = |start: &&str| {
        words.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
    };
    let file_markers = [
        "add file:",
        "create file:",
        "delete file:",
        "edit file:",
        "rename file:",
        "update file:",
        "move to:",
    ];
    let other_markers = [
        "add file",
        "delete file",
        "update file",
        "move file",
        "move to",
        "begin patch",
        "end file",
        "end patch",
        "end of ",
        "environment id",
    ];
    file_markers.iter().any(starts_with)
        || line.starts_with("***") && other_markers.iter().any(starts_with)
}

/// Whether the line is `@@` alone or with a header after a space.
pub(crate) fn opens_hunk(line: &str) -> bool {
    line.trim_end() == "@@" || line.starts_with("@@ ")
}

/// Whether the line is the remark that `diff` makes after a last line without an ending.
pub(crate) fn is_no_newline(line: &str) -> bool {
    line.starts_with("\\ No newline") || line.starts_with("\\ no newline")
}

/// Whether the line reads as added or removed. A list in prose has one space after its dash.
pub(crate) fn is_changed_line(line: &str) -> bool {
    line.starts_with('+')
        || line.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|c: char| c != ' ' && c != '-') || rest.starts_with("  ")
        })
}

/// The backticks or tildes with which the line opens or closes a block of code.
pub(crate) fn fence(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (marks, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !rest.contains(mark)).then_some(marks)
}
