//! The sessions, plans, jobs and streams that JavaScript holds by number.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use v4a::binding::{Core, Job, Stream};
use v4a::{Cancel, Plan};

use crate::reply::Fault;

pub(crate) type Id = u64;

#[allow(clippy::large_enum_variant, reason = "each is boxed once, by its `Arc`")]
pub(crate) enum Object {
    Session(Core),
    Plan(Plan),
    /// The signal is outside the lock, since it is raised while the job runs.
    Job(Mutex<Job>, Cancel),
    Stream(Mutex<Stream>),
}

#[derive(Default)]
pub(crate) struct Objects(Mutex<Table>);

#[derive(Default)]
struct Table {
    last: Id,
    objects: BTreeMap<Id, Arc<Object>>,
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Objects {
    pub(crate) fn add(&self, object: Object) -> Id {
        let Table { last, objects } = &mut *lock(&self.0);
        *last += 1;
        objects.insert(*last, Arc::new(object));
        *last
    }

    pub(crate) fn get(&self, id: Id) -> Result<Arc<Object>, Fault> {
        let found = lock(&self.0).objects.get(&id).cloned();
        found.ok_or_else(|| Fault::Usage("this object has been disposed of".into()))
    }

    pub(crate) fn remove(&self, id: Id) {
        lock(&self.0).objects.remove(&id);
    }
}
