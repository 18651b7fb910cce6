//! Lets async code ask its driver for things, with no runtime.
//!
//! The code posts a [`Need`] and yields. The driver meets it in its own way and time, and polls
//! again with the [`Answer`].

use std::io;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};

use crate::{Host, Plan};

/// What a task waits for.
#[derive(Debug)]
pub enum Need {
    /// This file's bytes. Answer with [`Answer::Read`].
    Read(String),
    /// That this file be written. Answer with [`Answer::Done`].
    Write(String, Vec<u8>),
    /// That this file be removed. Answer with [`Answer::Done`].
    Remove(String),
    /// A verdict on this plan. Answer with [`Answer::Approved`].
    Approve(Box<Plan>),
}

/// The driver's answer to a [`Need`].
#[derive(Debug)]
pub enum Answer {
    /// The write or removal succeeded. This also starts a task.
    Done,
    /// The file's bytes, if there is one.
    Read(Option<Vec<u8>>),
    /// Whether the plan may be committed.
    Approved(bool),
    /// The host or the approver failed.
    Failed(io::Error),
}

/// How far a task got.
#[derive(Debug)]
pub enum Step<T> {
    /// It waits for this.
    Needs(Need),
    /// It has ended, with this result.
    Finished(T),
}

#[derive(Default)]
pub(crate) struct Relay {
    need: Mutex<Option<Need>>,
    answer: Mutex<Option<Answer>>,
}

/// A panic elsewhere must not make a session panic too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Relay {
    /// Runs a task that awaits nothing but this relay, up to its next need.
    pub(crate) fn step<T>(
        &self,
        mut task: Pin<&mut (impl Future<Output = T> + ?Sized)>,
        answer: Answer,
    ) -> Step<T> {
        *lock(&self.answer) = Some(answer);
        loop {
            if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return Step::Finished(result);
            }
            if let Some(need) = lock(&self.need).take() {
                return Step::Needs(need);
            }
        }
    }

    async fn ask(&self, need: Need) -> Answer {
        *lock(&self.answer) = None;
        *lock(&self.need) = Some(need);
        std::future::poll_fn(|_| lock(&self.answer).take().map_or(Poll::Pending, Poll::Ready)).await
    }

    pub(crate) async fn approves(&self, plan: &Plan) -> bool {
        matches!(self.ask(Need::Approve(Box::new(plan.clone()))).await, Answer::Approved(true))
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
            Self::Done | Self::Read(_) | Self::Approved(_) => {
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
