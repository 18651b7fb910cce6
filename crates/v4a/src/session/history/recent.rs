//! The latest items of a series, within a limit on their number and their bytes.

use std::collections::VecDeque;

use super::HistoryLimit;

/// Items with their sizes, oldest first.
pub(super) struct Recent<T> {
    items: VecDeque<(T, usize)>,
    bytes: usize,
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), bytes: 0 }
    }
}

impl<T> Recent<T> {
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.items.iter().map(|(item, _)| item)
    }

    pub(super) fn push(&mut self, item: T, size: usize) {
        self.items.push_back((item, size));
        self.bytes += size;
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.bytes -= self.items.remove(index).map_or(0, |(_, size)| size);
    }

    /// The oldest item, if the limit is exceeded and it is not the only one.
    pub(super) fn pop_excess(&mut self, limit: HistoryLimit) -> Option<T> {
        let count = self.items.len();
        let is_excess = count > 1 && (count > limit.commits || self.bytes > limit.bytes);
        let (item, size) = self.items.pop_front_if(|_| is_excess)?;
        self.bytes -= size;
        Some(item)
    }
}
