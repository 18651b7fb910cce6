//! What an earlier install has left in an agent's settings.

use std::path::Path;
use std::{fs, io};

use super::files::read_text;
use super::settings;
use crate::Error;
use crate::agents::Agent;
use crate::rules::Rules;
use crate::setup::{HookCommand, Piece, SIGNATURE};

/// Whether all that the agent needs to run the hook is in `directory`.
pub(crate) fn is_in_place(agent: &dyn Agent, directory: &Path) -> Result<bool, Error> {
    for piece in any_pieces(agent, directory)? {
        if installed_text(&piece)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// What an earlier install has put in the place of this piece.
fn installed_text(piece: &Piece) -> Result<Option<String>, Error> {
    let Some(text) = signed_text(piece.path())? else { return Ok(None) };
    match piece {
        Piece::File { .. } => Ok(Some(text)),
        Piece::Entry { path, event, .. } => {
            Ok(settings::installed_hooks(path, &text, event)?.pop())
        }
    }
}

/// A file's text if v4a has added to it. Any other file may be in whatever state.
pub(super) fn signed_text(path: &Path) -> Result<Option<String>, Error> {
    match fs::read(path) {
        Ok(bytes) if !String::from_utf8_lossy(&bytes).contains(SIGNATURE) => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        _ => read_text(path),
    }
}

/// The record is gone if the project has moved, or if v4a's own files were deleted.
pub(super) fn check_no_option_is_lost(piece: &Piece, rules: &Rules) -> Result<(), Error> {
    let installed = installed_text(piece)?.unwrap_or_default();
    let options = [("--deny", rules.deny.is_empty()), ("--encoding", rules.encoding.is_none())];
    for (option, is_missing) in options {
        if is_missing && installed.contains(&format!("{option}=")) {
            return Err(Error::ForgottenOption { path: piece.path().to_owned(), option });
        }
    }
    Ok(())
}

/// The pieces of an install, where only their places matter.
pub(super) fn any_pieces(agent: &dyn Agent, directory: &Path) -> Result<Vec<Piece>, Error> {
    Ok(agent.pieces(directory, &HookCommand::new("v4a", agent.about().name, &Rules::default())?))
}
