//! A failure that does not know its operation yet.

use std::path::Path;

use crate::{Applier, Attempt, Cause, Failure, paths};

pub(super) struct Fault<'p> {
    pub(super) path: &'p str,
    pub(super) attempt: Attempt,
    pub(super) cause: Cause,
}

impl Fault<'_> {
    pub(super) fn of(self, applier: &Applier<'_>, op: usize) -> Failure {
        let Self { path, attempt, cause } = self;
        let absolute = paths::join(&applier.directory, Path::new(path));
        Failure {
            op: Some(op),
            path: path.to_owned(),
            absolute,
            attempt,
            cause,
            namesakes: Box::default(),
        }
    }
}

pub(super) fn blame<'p, C: Into<Cause>>(
    path: &'p str,
    attempt: Attempt,
) -> impl Fn(C) -> Fault<'p> {
    move |cause| Fault { path, attempt, cause: cause.into() }
}
