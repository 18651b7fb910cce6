//! The one place where results become words for people and models.

mod codex;
mod difference;
mod hunk;
mod layout;
mod problem;
mod replace;
mod review;
mod success;
mod text;

pub(crate) use self::layout::Request;
pub(crate) use self::problem::problems;
pub(crate) use self::review::{amended, left_out, remark};
pub(crate) use self::success::{Success, notes_on};
pub use self::text::printable;
use crate::{ErrorKind, Wording};

pub(crate) fn failure(kind: &ErrorKind, wording: Wording, request: Request) -> String {
    match (kind, wording) {
        (ErrorKind::BarePatch, _) => v4a_invocation::CallError::BarePatch.to_string(),
        (kind, Wording::Codex)
            if request == Request::Patch
                && let Some(text) = codex::failure(kind) =>
        {
            text
        }
        (kind, _) => layout::failure(kind, &problems(kind), request),
    }
}
