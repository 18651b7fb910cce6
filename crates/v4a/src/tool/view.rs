//! Shows a file or a directory to a model, within bounds.

use std::fmt::Write;

use v4a_applier::Sight;

use crate::{Encoding, ErrorKind};

const MOST_LINES: usize = 2000;
const MOST_BYTES: usize = 100_000;
const LINE_BYTES: usize = 2000;

/// The first line, and the last unless it is the file's.
pub(crate) type ViewRange = (usize, Option<usize>);

pub(crate) fn show(
    path: &str,
    sight: &Sight,
    range: Option<ViewRange>,
    encoding: Option<Encoding>,
) -> Result<String, ErrorKind> {
    match (sight, range) {
        (Sight::File(_, content), range) => {
            let text = Encoding::decode_file(&content.bytes(), encoding);
            let shown = if text.bytes().take(8000).any(|it| it == 0) {
                Err("is binary, or UTF-16 without a BOM".into())
            } else {
                numbered(&text, range.unwrap_or((1, None)))
            };
            shown.map_err(|why| ErrorKind::BadCall(format!("{path} {why}")))
        }
        (Sight::Directory(paths), None) => {
            let listed = paths
                .iter()
                .take(Sight::MOST_LISTED)
                .map(|it| format!("{}\n", crate::printable(it)));
            let more = if paths.len() > Sight::MOST_LISTED {
                "[Output truncated: view a directory inside for the rest]\n"
            } else {
                ""
            };
            Ok(format!(
                "In {path}, two levels deep and without hidden files:\n{}{more}",
                listed.collect::<String>()
            ))
        }
        _ => Err(ErrorKind::BadCall(format!("{path} is no file, so leave out 'view_range'"))),
    }
}

/// The lines as `cat -n` shows them.
fn numbered(text: &str, (first, last): ViewRange) -> Result<String, String> {
    let lines = || text.split_terminator(if text.contains('\n') { '\n' } else { '\r' });
    let count = lines().count();
    if first > count.max(1) {
        return Err(format!("has {count} lines, so line {first} is past its end"));
    }
    let (last, mut shown) = (last.map_or(count, |last| last.min(count)), String::new());
    for (number, line) in (1..=last).zip(lines()).skip(first - 1) {
        if number - first == MOST_LINES || shown.len() > MOST_BYTES {
            let _ = writeln!(
                shown,
                "[Output truncated: the file has {count} lines. View it from line {number} for more]"
            );
            break;
        }
        let line = line.strip_suffix('\r').unwrap_or(line);
        let (kept, cut) = line.split_at(line.floor_char_boundary(LINE_BYTES));
        let mark = if cut.is_empty() {
            String::new()
        } else {
            format!("…{} bytes truncated…", cut.len())
        };
        let _ = writeln!(shown, "{number:6}\t{kept}{mark}");
    }
    Ok(if count == 0 { "The file is empty.\n".into() } else { shown })
}
