//! Lets a run that is told to stop leave its files whole first.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::signal;
use signal_hook::flag;
use v4a::{Cancel, Error, Patch, Report, Workspace};

const STOPPING: [c_int; 2] = [signal::SIGINT, signal::SIGTERM];
/// With a handler, a write past `ulimit -f` is an error that can be undone, not death.
const HARMLESS: &[c_int] = &[
    #[cfg(unix)]
    signal::SIGXFSZ,
];

/// The handlers of this process.
pub struct Signals {
    cancel: Cancel,
    /// While this is set, a signal ends the process at once.
    is_idle: Arc<AtomicBool>,
}

impl Signals {
    /// Where a handler cannot be set, the signal is a kill, which recovery covers.
    pub fn catch() -> Self {
        let (received, is_idle) = (Arc::<AtomicBool>::default(), Arc::new(AtomicBool::new(true)));
        for signal in STOPPING {
            let _ = flag::register_conditional_default(signal, is_idle.clone())
                .and_then(|_| flag::register(signal, received.clone()));
        }
        for signal in HARMLESS {
            let _ = flag::register(*signal, Arc::default());
        }
        Self { cancel: received.into(), is_idle }
    }

    /// Runs the task. Meanwhile a signal only cancels it.
    pub fn defer<T>(&self, task: impl FnOnce(&Cancel) -> T) -> T {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = task(&self.cancel);
        self.is_idle.store(true, Ordering::SeqCst);
        result
    }

    /// Raised by the first signal.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Whether the process has been told to stop.
    pub fn were_received(&self) -> bool {
        self.cancel.is_cancelled()
    }
}

/// Applies a patch as the one job of this process.
pub(crate) fn apply(workspace: &Workspace, patch: &Patch<'_>) -> Result<Report, Error> {
    Signals::catch().defer(|cancel| {
        let workspace = workspace.clone().cancelled_by(cancel.clone());
        workspace.apply_parsed(patch)
    })
}
