//! A session that remembers nothing.

use serde_json::Value;

use crate::{Cancel, Plan, Reply, Session, Workspace};

/// Turns tool calls into replies. Every call gets exactly one, with its ID. It is a [`Session`]
/// that remembers nothing.
///
/// ```
/// use v4a::{Cancel, Handler, Memory, Options, Workspace};
///
/// let handler = Handler::new(Workspace::with_file_system(Memory::default(), Options::safe()))
///     .with_approval(|plan| plan.paths().len() < 10);
/// let call = serde_json::json!({
///     "type": "apply_patch_call",
///     "call_id": "call_1",
///     "operation": {"type": "create_file", "path": "a.txt", "diff": "+one\n"},
/// });
/// assert_eq!(handler.handle(&call, &Cancel::new()).message["status"], "completed");
/// ```
#[derive(Clone)]
pub struct Handler(Session);

impl Handler {
    /// A handler that applies every patch to `workspace`, whatever environment it names.
    pub fn new(workspace: Workspace) -> Self {
        let mut session = Session::new(workspace);
        session.engine.history = None;
        Self(session)
    }

    /// As [`Session::with_environment`].
    #[must_use]
    pub fn with_environment(self, id: impl Into<String>, workspace: Workspace) -> Self {
        Self(self.0.with_environment(id, workspace))
    }

    /// As [`Session::with_approval`].
    #[must_use]
    pub fn with_approval(self, approve: impl Fn(&Plan) -> bool + Send + Sync + 'static) -> Self {
        Self(self.0.with_approval(approve))
    }

    /// Answers a tool call. Anything else gets a reply of type `error`. Both `cancel` and the
    /// workspace's own signal can stop it.
    pub fn handle(&self, call: &Value, cancel: &Cancel) -> Reply {
        self.0.drive(Some(cancel), async |run| run.handle(call).await)
    }

    /// As [`Self::handle`], for a call that is still JSON text.
    pub fn handle_json(&self, call: &[u8], cancel: &Cancel) -> Reply {
        self.0.drive(Some(cancel), async |run| run.handle_json(call).await)
    }

    /// As [`Session::handle_argv`].
    pub fn handle_argv(
        &self,
        call_id: &str,
        argv: &[impl AsRef<str>],
        cancel: &Cancel,
    ) -> Option<Reply> {
        self.0.drive(Some(cancel), async |run| run.handle_argv(call_id, argv).await)
    }
}
