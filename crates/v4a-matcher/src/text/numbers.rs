//! Headers as a unified diff writes them.

/// Splits `-12,7 +12,8 @@ text` into the old file's line number and the text.
pub(crate) fn split_numbers(header: &str) -> Option<(usize, &str)> {
    let (numbers, hint) = header.split_once("@@").unwrap_or((header, ""));
    let (old, new) = numbers.trim().strip_prefix('-')?.split_once(" +")?;
    let first_line = |range: &str| {
        let (line, count) = range.split_once(',').unwrap_or((range, "1"));
        count.parse::<usize>().and(line.parse::<usize>()).ok()
    };
    first_line(new)?;
    Some((first_line(old)?, hint.strip_prefix(' ').unwrap_or(hint)))
}
