//! Tells the model what a reviewer has done with its edit.

use v4a_applier::{Change, Content};
use v4a_matcher::Encoding;

use super::success::{general_note, shown_path};
use super::text::clipped;
use crate::json::Note;

const NOTE_BYTES: usize = 4000;

/// These are shown under any wording, however many notes there are.
pub(super) fn is_from_review(note: &Note) -> bool {
    matches!(note.code, "review_note" | "left_out" | "amended")
}

pub(crate) fn remark(text: &str) -> Note {
    general_note("review_note", clipped(text, NOTE_BYTES).into())
}

/// `None` if all of the change was kept.
pub(crate) fn left_out(asked: &Change, kept: Option<&Change>) -> Option<Note> {
    let what = match kept {
        None => "its change was".into(),
        Some(kept) => {
            let mut kept = kept.hunks.iter().peekable();
            let lacking =
                (1..).zip(&asked.hunks).filter(|(_, hunk)| kept.next_if_eq(hunk).is_none());
            match &Vec::from_iter(lacking.map(|(number, _): (usize, _)| number.to_string()))[..] {
                [] => return None,
                [one] => format!("hunk {one} was"),
                several => format!("hunks {} were", several.join(", ")),
            }
        }
    };
    let message = format!("{}: {what} left out in review, and not applied", asked.path);
    Some(Note { path: Some(asked.path.clone()), ..general_note("left_out", message) })
}

pub(crate) fn amended(change: &Change, asked: Option<&Content>) -> Option<Note> {
    let text = |content: Option<&Content>| {
        content.map(|it| Encoding::decode_file(&it.bytes(), None)).unwrap_or_default()
    };
    let (path, mut diff) = (shown_path(change), Vec::new());
    crate::git_diff::write_hunks(
        &mut diff,
        text(asked).as_bytes(),
        text(change.new.as_ref()).as_bytes(),
    );
    let diff = String::from_utf8_lossy(&diff).replace("\r\n", "\n");
    let shown = match diff.len() {
        _ if asked == change.new.as_ref() => return None,
        0 => " only in its encoding".into(),
        1..=NOTE_BYTES => format!(":\n{diff}"),
        _ => format!(
            ", in more than this. Read it again:\n{}\n",
            &diff[..diff.floor_char_boundary(NOTE_BYTES)]
        ),
    };
    let message =
        format!("{path} was amended in review. It differs from what you asked for{shown}");
    Some(Note { path: Some(change.path.clone()), ..general_note("amended", message) })
}
