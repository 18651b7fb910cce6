//! Carries a plan out on a host: check every file, write, and after a failure roll back.

use std::io;

use foldhash::HashSet;
use futures_util::future::join_all;

use super::{Found, Host, HostApplier};
use crate::change::{Effect, Node};
use crate::delta::compose;
use crate::{ApplyError, Attempt, Cause, Change, Content, Delta, Failure, Plan};

/// How one file came out of a rollback.
enum RolledBack {
    Restored,
    Remains(Cause),
    Unknown(Cause),
}

impl<H: Host> HostApplier<'_, H> {
    /// Commits exactly what was planned, or refuses if any of its files has changed since. If a
    /// write fails, the earlier ones are rolled back, and the error tells what remains.
    pub async fn commit(&self, plan: Plan) -> Result<Delta, ApplyError> {
        for round in in_order(&plan.changes).concat().chunks(self.concurrency) {
            let checked = join_all(round.iter().map(|effect| self.check_unchanged(effect))).await;
            for (effect, checked) in round.iter().zip(checked) {
                checked.map_err(|cause| self.failure(&effect.path, Attempt::Read, cause))?;
            }
        }
        self.commit_unchecked(plan).await
    }

    /// As [`Self::commit`], for a plan whose files were read in the very last round of calls.
    pub async fn commit_unchecked(&self, plan: Plan) -> Result<Delta, ApplyError> {
        let mut stages = in_order(&plan.changes);
        stages.iter_mut().for_each(|stage| stage.retain(|it| old_content(it) != new_content(it)));
        // Each write that has been begun, with whether it succeeded.
        let mut begun = Vec::new();
        for round in stages.iter().flat_map(|stage| stage.chunks(self.concurrency)) {
            let mut stop = self.check_cancelled().err().map(|cause| (&round[0], cause));
            if stop.is_none() {
                let results = join_all(round.iter().map(|it| self.set(it, new_content(it)))).await;
                for (effect, result) in round.iter().zip(results) {
                    begun.push((effect, result.is_ok()));
                    stop = stop.or(result.err().map(|error| (effect, error.into())));
                }
            }
            if let Some((effect, cause)) = stop {
                let attempt =
                    if new_content(effect).is_some() { Attempt::Write } else { Attempt::Delete };
                return Err(self
                    .roll_back(&begun, self.failure(&effect.path, attempt, cause))
                    .await);
            }
        }
        if let Err(failure) = self.check_moves_arrived(&in_order(&plan.changes)[1]).await {
            return Err(self.roll_back(&begun, failure).await);
        }
        Ok(Delta { changes: plan.changes, ..Delta::default() })
    }

    async fn check_unchanged(&self, effect: &Effect) -> Result<(), Cause> {
        self.check_cancelled()?;
        self.check_path(&effect.path)?;
        let found = self.read(&effect.path).await?;
        if found.content() == old_content(effect) { Ok(()) } else { Err(Cause::Changed) }
    }

    /// A destination that already existed may have been a link to the source, which is now gone.
    async fn check_moves_arrived(&self, effects: &[Effect]) -> Result<(), Failure> {
        for effect in effects {
            if effect.source.is_none() || effect.is_update() || old_content(effect).is_none() {
                continue;
            }
            let cause = match self.read(&effect.path).await {
                Ok(found) if found.content() == new_content(effect) => continue,
                Ok(_) => Cause::Changed,
                Err(error) => error.into(),
            };
            return Err(self.failure(&effect.path, Attempt::Write, cause));
        }
        Ok(())
    }

    async fn set(&self, effect: &Effect, content: Option<&Content>) -> io::Result<()> {
        let name = self.name(&effect.path);
        match content {
            Some(content) => self.host.write(&name, &content.bytes()).await,
            None => self.host.remove(&name).await,
        }
    }

    /// A write that did not succeed may have got half way.
    async fn roll_back(&self, begun: &[(&Effect, bool)], failure: Failure) -> ApplyError {
        let (mut remaining, mut failures, mut uncertain) = (Vec::new(), vec![failure], false);
        for &(effect, is_complete) in begun.iter().rev() {
            // A moved file's only copy is at its destination until its source is back.
            let holds_only_copy = effect.source.as_ref().is_some_and(|source| {
                failures[1..].iter().any(|unrestored| unrestored.absolute == *source)
            });
            let outcome = if holds_only_copy && is_complete {
                RolledBack::Remains(io::Error::other("it holds the content of a moved file").into())
            } else {
                self.restore(effect, is_complete).await
            };
            let (cause, remains) = match outcome {
                RolledBack::Restored => continue,
                RolledBack::Remains(cause) => (cause, true),
                RolledBack::Unknown(cause) => {
                    uncertain = true;
                    (cause, is_complete)
                }
            };
            remaining.extend(remains.then(|| effect.clone()));
            failures.push(self.failure(&effect.path, Attempt::Undo, cause));
        }
        let changes = Change::of_effects(remaining.into_iter().rev(), self.root);
        let undo_failure = failures.pop_if(|last| last.attempt == Attempt::Undo).map(Box::new);
        let delta = Delta { changes, uncertain, recovery: None };
        ApplyError { undo_failure, ..ApplyError::with_delta(failures, delta) }
    }

    async fn restore(&self, effect: &Effect, is_complete: bool) -> RolledBack {
        let (old, new) = (old_content(effect), new_content(effect));
        match self.read(&effect.path).await {
            Ok(found) if found.content() == old => return RolledBack::Restored,
            // That is someone's edit, and not a torn write.
            Ok(found) if is_complete && found.content() != new => {
                return RolledBack::Unknown(Cause::Changed);
            }
            _ => {}
        }
        let Err(error) = self.set(effect, old).await else { return RolledBack::Restored };
        match self.read(&effect.path).await {
            Ok(found) if found.content() == old => RolledBack::Restored,
            Ok(found) if found.content() == new => RolledBack::Remains(error.into()),
            _ => RolledBack::Unknown(error.into()),
        }
    }
}

impl Found {
    pub(super) fn content(&self) -> Option<&Content> {
        match self {
            Self::File(content) => Some(content),
            Self::Directory | Self::Nothing => None,
        }
    }
}

fn old_content(effect: &Effect) -> Option<&Content> {
    effect.before.as_ref().and_then(Node::content)
}

fn new_content(effect: &Effect) -> Option<&Content> {
    effect.after.as_ref().and_then(Node::content)
}

/// One effect for each file, in three stages. Removals go last, so that a moved file is never nowhere, unless they
/// make room: for a directory in place of a file, or the reverse.
fn in_order(changes: &[Change]) -> [Vec<Effect>; 3] {
    let effects = compose(changes).into_iter().map(|(effect, _)| effect);
    let effects: Vec<_> = effects.filter(|effect| !effect.is_on_directory()).collect();
    let written = effects.iter().filter(|effect| new_content(effect).is_some());
    let written: HashSet<_> = written.map(|effect| effect.path.clone()).collect();
    let directories: HashSet<_> = written.iter().flat_map(|path| path.ancestors()).collect();
    let mut stages: [Vec<Effect>; 3] = Default::default();
    for effect in effects {
        let makes_room = directories.contains(&*effect.path)
            || effect.path.ancestors().any(|above| written.contains(above));
        let stage = match (new_content(&effect), makes_room) {
            (None, true) => 0,
            (Some(_), _) => 1,
            (None, false) => 2,
        };
        stages[stage].push(effect);
    }
    stages
}
