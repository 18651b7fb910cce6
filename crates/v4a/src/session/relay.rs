//! Lets async code ask its driver for things, with no runtime.
//!
//! The code posts some [`Need`]s and yields. The driver meets them in its own way and time, together
//! if it can, and polls again with an [`Answer`] for each.

use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::{Host, Plan, Rejection};

/// What a task waits for.
#[derive(Debug)]
pub enum Need {
    /// This file's bytes. Answer with [`Answer::Read`].
    Read(String),
    /// That this file be written. Answer with [`Answer::Done`].
    Write(String, Vec<u8>),
    /// That this file be removed. Answer with [`Answer::Done`].
    Remove(String),
    /// A verdict on this plan. Answer with [`Answer::Verdict`].
    Approve(Box<Plan>),
}

/// The driver's answer to a [`Need`].
#[derive(Debug)]
pub enum Answer {
    /// The write or removal succeeded.
    Done,
    /// The file's bytes, if there is one.
    Read(Option<Vec<u8>>),
    /// The plan as it may be committed, or why it may not.
    Verdict(Result<Box<Plan>, Rejection>),
    /// The plan may be committed as it is.
    Approved,
    /// The host or the approver failed.
    Failed(io::Error),
}

/// How far a task got.
#[derive(Debug)]
pub enum Step<T> {
    /// It waits for these, which do not depend on each other. A verdict is needed alone.
    Needs(Vec<Need>),
    /// It has ended, with this result.
    Finished(T),
}

#[derive(Default)]
pub(crate) struct Relay {
    /// Those that the driver has yet to see.
    needs: Mutex<Vec<Need>>,
    /// Where the answer to each need of this round goes.
    waiting: Mutex<Vec<Arc<Mutex<Slot>>>>,
}

#[derive(Default)]
struct Slot {
    answer: Option<Answer>,
    waker: Option<Waker>,
}

/// A panic elsewhere must not make a session panic too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Relay {
    /// Runs a task that awaits nothing but this relay, up to its next needs. At first there are no
    /// answers.
    pub(crate) fn step<T>(
        &self,
        mut task: Pin<&mut (impl Future<Output = T> + ?Sized)>,
        answers: Vec<Answer>,
    ) -> Step<T> {
        let missing =
            std::iter::repeat_with(|| Answer::Failed(io::Error::other("the host gave no answer")));
        let waiting = std::mem::take(&mut *lock(&self.waiting));
        for (slot, answer) in waiting.iter().zip(answers.into_iter().chain(missing)) {
            let Slot { waker, .. } =
                std::mem::replace(&mut *lock(slot), Slot { answer: Some(answer), waker: None });
            waker.into_iter().for_each(Waker::wake);
        }
        loop {
            if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return Step::Finished(result);
            }
            let needs = std::mem::take(&mut *lock(&self.needs));
            if !needs.is_empty() {
                return Step::Needs(needs);
            }
        }
    }

    async fn ask(&self, need: Need) -> Answer {
        let slot = Arc::<Mutex<Slot>>::default();
        lock(&self.needs).push(need);
        lock(&self.waiting).push(slot.clone());
        let poll = |context: &mut Context<'_>| {
            let mut slot = lock(&slot);
            slot.waker = Some(context.waker().clone());
            slot.answer.take().map_or(Poll::Pending, Poll::Ready)
        };
        std::future::poll_fn(poll).await
    }

    pub(crate) async fn review(&self, plan: &Plan) -> Result<Plan, Rejection> {
        match self.ask(Need::Approve(Box::new(plan.clone()))).await {
            Answer::Approved => Ok(plan.clone()),
            Answer::Verdict(verdict) => verdict.map(|plan| *plan),
            Answer::Done | Answer::Read(_) | Answer::Failed(_) => Err(Rejection::default()),
        }
    }

    async fn have_done(&self, need: Need) -> io::Result<()> {
        match self.ask(need).await {
            Answer::Done => Ok(()),
            other => Err(other.into_error()),
        }
    }
}

impl Answer {
    fn into_error(self) -> io::Error {
        match self {
            Self::Failed(error) => error,
            Self::Done | Self::Read(_) | Self::Verdict(_) | Self::Approved => {
                io::Error::other("the host's answer does not fit the question")
            }
        }
    }
}

impl Host for Relay {
    async fn read(&self, path: &str) -> io::Result<Option<Vec<u8>>> {
        match self.ask(Need::Read(path.into())).await {
            Answer::Read(bytes) => Ok(bytes),
            other => Err(other.into_error()),
        }
    }

    async fn write(&self, path: &str, data: &[u8]) -> io::Result<()> {
        self.have_done(Need::Write(path.into(), data.into())).await
    }

    async fn remove(&self, path: &str) -> io::Result<()> {
        self.have_done(Need::Remove(path.into())).await
    }
}
