//! Shares work that waits on the kernel with a second thread.

use std::sync::{Mutex, PoisonError};

/// The results of `task` on each item and its index, in order. With at least `least` items, a
/// second thread takes half of them, if one can be started.
pub(crate) fn map<T: Send, R: Send>(
    items: &mut [T],
    least: usize,
    task: impl Fn(usize, &mut T) -> R + Sync,
) -> Vec<R> {
    let run = |first: usize, items: &mut [T]| -> Vec<R> {
        items.iter_mut().enumerate().map(|(index, item)| task(first + index, item)).collect()
    };
    if items.len() < least {
        return run(0, items);
    }
    let middle = items.len() / 2;
    let (front, back) = items.split_at_mut(middle);
    // Whichever thread comes first takes the second half; the other waits for it.
    let back = Mutex::new((back, None));
    let run_back = || {
        let (items, results) = &mut *back.lock().unwrap_or_else(PoisonError::into_inner);
        results.get_or_insert_with(|| run(middle, items));
    };
    let mut results = std::thread::scope(|scope| {
        let _ = std::thread::Builder::new().spawn_scoped(scope, run_back);
        let results = run(0, front);
        run_back();
        results
    });
    results
        .extend(back.into_inner().unwrap_or_else(PoisonError::into_inner).1.into_iter().flatten());
    results
}
