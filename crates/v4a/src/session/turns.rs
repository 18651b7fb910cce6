//! A lock whose guard, unlike a mutex's, may be held in a future that moves between threads.

use std::sync::{Condvar, Mutex, PoisonError};

use super::relay::lock;

#[derive(Default)]
pub(super) struct Turns {
    is_taken: Mutex<bool>,
    freed: Condvar,
}

pub(super) struct Turn<'a>(&'a Turns);

impl Turns {
    pub(super) fn take(&self) -> Turn<'_> {
        let waited = self.freed.wait_while(lock(&self.is_taken), |is_taken| *is_taken);
        *waited.unwrap_or_else(PoisonError::into_inner) = true;
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *lock(&self.0.is_taken) = false;
        self.0.freed.notify_one();
    }
}
