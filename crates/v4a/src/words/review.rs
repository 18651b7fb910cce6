//! Tells the model what a reviewer has done with its edit.

use v4a_applier::{Change, Content};
use v4a_matcher::Encoding;

use super::notes::{general_note, note_on};
use super::text::{clipped, shown_path};
use crate::NoteCode;
use crate::json::Note;

const NOTE_BYTES: usize = 4000;

pub(crate) fn remark(text: &str) -> Note {
    general_note(NoteCode::ReviewNote, clipped(text, NOTE_BYTES).into())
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
    Some(note_on(&asked.path, NoteCode::LeftOut, message))
}

pub(crate) fn amended(
    change: &Change,
    asked: Option<&Content>,
    encoding: Option<Encoding>,
) -> Option<Note> {
    if asked == change.new.as_ref() {
        return None;
    }
    let difference = difference(asked, change.new.as_ref(), encoding);
    let path = shown_path(change);
    let message =
        format!("{path} was amended in review. It differs from what you asked for{difference}");
    Some(note_on(&change.path, NoteCode::Amended, message))
}

/// The end of a sentence that says how two versions of a file differ.
pub(super) fn difference(
    old: Option<&Content>,
    new: Option<&Content>,
    encoding: Option<Encoding>,
) -> String {
    let text = |content: Option<&Content>| {
        let text = content.map(|it| Encoding::decode_file(&it.bytes(), encoding));
        text.unwrap_or_default().replace("\r\n", "\n")
    };
    let mut diff = Vec::new();
    crate::git_diff::write_hunks(&mut diff, text(old).as_bytes(), text(new).as_bytes());
    let diff = String::from_utf8_lossy(&diff);
    match diff.len() {
        0 => " only in its encoding or line endings".into(),
        1..=NOTE_BYTES => format!(":\n{diff}"),
        _ => format!(
            ", in more than this. Read it again:\n{}\n",
            &diff[..diff.floor_char_boundary(NOTE_BYTES)]
        ),
    }
}
