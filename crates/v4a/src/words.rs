//! The one place where results become words for people and models.

mod codex;
mod difference;
mod edited_lines;
mod hunk;
mod layout;
pub(crate) mod notes;
mod problem;
mod replace;
pub(crate) mod review;
mod success;
mod text;

pub(crate) use self::layout::Subject;
pub(crate) use self::problem::problems;
pub(crate) use self::success::Success;
pub use self::text::printable;
use crate::json::Note;
use crate::{ErrorKind, NoteCode, Wording};

pub(crate) fn failure(
    kind: &ErrorKind,
    notes: &[Note],
    wording: Wording,
    subject: Subject,
) -> String {
    if matches!(kind, ErrorKind::BarePatch) {
        return v4a_invocation::CallError::BarePatch.to_string();
    }
    // Codex's words have no place for a loss that a recovery has found.
    let tells_of_loss = notes.iter().any(|note| note.code != NoteCode::Recovered);
    let follows_codex = wording == Wording::Codex && subject == Subject::Patch && !tells_of_loss;
    let of_codex = if follows_codex { codex::failure(kind) } else { None };
    of_codex.unwrap_or_else(|| layout::failure(kind, &problems(kind), notes, subject))
}
