//! Answers the protocol's requests.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use v4a::{Cancel, Session};
use v4a_cli::Signals;

use crate::roots::Roots;
use crate::tools::{self, Call};

const WAIT_FOR_ROOTS: Duration = Duration::from_secs(30);
const NO_ROOT: &str = "the server has no directory to work in; start it with --root DIR, or have \
    the client name a local directory as its first root";

pub(crate) struct Server {
    roots: Mutex<Roots>,
    signals: Arc<Signals>,
    /// It is closed when stdin ends.
    end_of_input: Arc<Semaphore>,
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("v4a", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(tools::definitions()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let call = match Call::of(&request.name, request.arguments.unwrap_or_default().into()) {
            Some(Ok(call)) => call,
            Some(Err(error)) => return Ok(tools::refusal(format!("bad arguments: {error}")).into()),
            None => {
                return Err(ErrorData::invalid_params(tools::UNKNOWN_TOOL, None));
            }
        };
        let has_roots = context.client_capabilities().is_some_and(|client| client.roots.is_some());
        if context.protocol_version().is_some_and(|version| !version.has_initialize()) {
            // From 2026-07-28 on a server sends no requests: the client repeats the call with roots.
            self.roots().forget_the_clients();
            if has_roots && self.session().is_none() {
                match request.input_responses.as_ref().and_then(|given| given.get("roots")) {
                    Some(listed) => self.roots().take_the_clients(listed),
                    None => return roots_required(),
                }
            }
        } else if has_roots && self.session().is_none() {
            let listed = tokio::select! {
                biased;
                listed = list_roots(&context) => listed,
                () = context.ct.cancelled() => Value::Null,
                _ = self.end_of_input.acquire() => Value::Null,
            };
            self.roots().take_the_clients(&listed);
        }
        match self.session() {
            Some(session) => self.run(call, session, &context).await.map(Into::into),
            None => Ok(tools::refusal(NO_ROOT.into()).into()),
        }
    }

    async fn on_roots_list_changed(&self, _: NotificationContext<RoleServer>) {
        self.roots().forget_the_clients();
    }
}

impl Server {
    pub(crate) fn new(roots: Roots, signals: Arc<Signals>, end_of_input: Arc<Semaphore>) -> Self {
        Self { roots: Mutex::new(roots), signals, end_of_input }
    }

    fn roots(&self) -> MutexGuard<'_, Roots> {
        self.roots.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn session(&self) -> Option<Session> {
        self.roots().session()
    }

    /// The client's cancellation and a signal both end the call as an error does.
    async fn run(
        &self,
        call: Call,
        session: Session,
        context: &RequestContext<RoleServer>,
    ) -> Result<CallToolResult, ErrorData> {
        let (cancel, signals) = (Cancel::new(), self.signals.clone());
        let session = session.cancelled_by(cancel.or(signals.cancel()));
        if context.ct.is_cancelled() {
            cancel.cancel();
        }
        let mut task = tokio::task::spawn_blocking(move || signals.defer(|_| call.run(session)));
        let result = tokio::select! {
            result = &mut task => result,
            () = context.ct.cancelled() => {
                cancel.cancel();
                task.await
            }
        };
        result.map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }
}

/// Null if the client does not answer.
#[expect(deprecated, reason = "clients still use roots")]
async fn list_roots(context: &RequestContext<RoleServer>) -> Value {
    match tokio::time::timeout(WAIT_FOR_ROOTS, context.peer.list_roots()).await {
        Ok(Ok(listed)) => json!(listed),
        Ok(Err(_)) | Err(_) => Value::Null,
    }
}

fn roots_required() -> Result<CallToolResponse, ErrorData> {
    let asked = json!({"resultType": "input_required", "inputRequests": {"roots": {"method": "roots/list"}}});
    let asked = serde_json::from_value(asked).map(CallToolResponse::InputRequired);
    asked.map_err(|error| ErrorData::internal_error(error.to_string(), None))
}
