//! Chooses one place for each hunk from what was located, or refuses. Nothing here searches,
//! though `order` reads the lines of the places that it compares.

mod order;
mod refusal;
mod rules;

pub(crate) use self::order::{Evidence, choose};
pub(crate) use self::refusal::{ambiguous, refusal};
pub(crate) use self::rules::decide;
