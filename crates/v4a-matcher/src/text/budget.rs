//! A limit on the work of placing one file's hunks.

use std::cell::Cell;

/// Steps of about one line looked at. They grow with the input, so time and memory stay linear.
pub(crate) struct Budget(Cell<usize>);

/// The budget ran out at this offset of the file.
pub(crate) struct Exhausted(pub(crate) usize);

impl Budget {
    /// What keeping one more place costs.
    pub(crate) const PLACE: usize = 8;

    pub(crate) fn for_input(bytes: usize) -> Self {
        Self(Cell::new(bytes.saturating_mul(4).saturating_add(32 << 20)))
    }

    pub(crate) fn spend(&self, steps: usize, offset: usize) -> Result<(), Exhausted> {
        let left = self.0.get().checked_sub(steps);
        self.0.set(left.unwrap_or(0));
        left.map(drop).ok_or(Exhausted(offset))
    }

    pub(crate) fn read(&self, bytes: usize, offset: usize) -> Result<(), Exhausted> {
        self.spend(1 + bytes / 8, offset)
    }
}
