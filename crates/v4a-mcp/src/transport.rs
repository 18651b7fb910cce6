//! Stdin and stdout, with one request in progress at a time.
//!
//! The server would run all requests at once, so patches that build on each other would race. Here
//! each waits for the one before, except a ping. Reading goes a little ahead, because a running call may be
//! cancelled, or wait for the client's roots. Writing blocks, so a stalled reader stalls the server;
//! reading has its own thread, so a client may still send many calls before it reads a reply.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{
    ClientJsonRpcMessage, ClientRequest, GetExtensions, JsonRpcMessage, ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use serde_json::{Value, json};
use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use v4a::Options;
use v4a_cli::{Line, Signals, longest_line, read_line};

use crate::batches::Batches;
use crate::tools;

/// How many bytes of requests may wait, each counted as at least [`LEAST_BYTES`].
const READ_AHEAD_BYTES: usize = 8 << 20;
const LEAST_BYTES: usize = 4096;

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;

pub(crate) struct Stdio {
    input: mpsc::UnboundedReceiver<Queued>,
    /// It has no permits, and is closed when the input ends.
    end_of_input: Arc<Semaphore>,
    batches: Batches,
    waiting: VecDeque<Queued>,
    /// Its one permit travels with the request in progress, and returns when that is dropped.
    turn: Arc<Semaphore>,
    signals: Arc<Signals>,
}

/// A line, and its share of [`READ_AHEAD_BYTES`].
type Queued = (Incoming, OwnedSemaphorePermit);

struct Incoming {
    /// For a line that is no message, the reply.
    message: Result<ClientJsonRpcMessage, Value>,
    /// The ID of a request.
    id: Value,
    /// The ID of the request that this message cancels.
    cancels: Option<Value>,
    size: usize,
    /// For the first message of a batch, the IDs of all in it that get a reply.
    batch: Vec<Value>,
}

impl Stdio {
    pub(crate) fn start(signals: Arc<Signals>) -> io::Result<Self> {
        let (sender, input) = mpsc::unbounded_channel();
        let (room, runtime) = (Arc::new(Semaphore::new(READ_AHEAD_BYTES)), Handle::current());
        std::thread::Builder::new().spawn(move || {
            let (mut stdin, limit) = (io::stdin().lock(), longest_line(&Options::safe()));
            let queue = |incoming: Incoming| {
                let size = incoming.size.min(READ_AHEAD_BYTES) as u32;
                let share = runtime.block_on(room.clone().acquire_many_owned(size));
                share.is_ok_and(|share| sender.send((incoming, share)).is_ok())
            };
            while let Ok(Some(line)) = read_line(&mut stdin, limit)
                && Incoming::all_of(line, limit).into_iter().all(queue)
            {}
        })?;
        let (waiting, turn) = (VecDeque::new(), Arc::new(Semaphore::new(1)));
        let (end_of_input, batches) = (Arc::new(Semaphore::new(0)), Batches::default());
        Ok(Self { input, end_of_input, batches, waiting, turn, signals })
    }

    pub(crate) fn end_of_input(&self) -> Arc<Semaphore> {
        self.end_of_input.clone()
    }

    /// Returns a message that does not have to wait.
    fn admit(&mut self, (mut incoming, share): Queued) -> Option<ClientJsonRpcMessage> {
        self.batches.open(std::mem::take(&mut incoming.batch));
        if let Some(id) = &incoming.cancels {
            self.batches.settle(id, None).ok()?;
        }
        if let Some(id) = &incoming.cancels
            && let Some(index) = self.waiting.iter().position(|(waiting, _)| waiting.id == *id)
        {
            self.waiting.remove(index);
            return None;
        }
        let is_ping = matches!(&incoming.message, Ok(JsonRpcMessage::Request(it)) if matches!(it.request, ClientRequest::PingRequest(_)));
        if incoming.gets_a_reply() && !is_ping {
            self.waiting.push_back((incoming, share));
            return None;
        }
        incoming.message.ok()
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        std::future::ready(self.batches.send(json!(message)))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            let is_ending = self.end_of_input.is_closed() || self.signals.were_received();
            let has_next = !self.waiting.is_empty() || is_ending;
            tokio::select! {
                biased;
                permit = self.turn.clone().acquire_owned(), if has_next => {
                    let (next, _) = self.waiting.pop_front().filter(|_| !self.signals.were_received())?;
                    match next.message {
                        Ok(JsonRpcMessage::Request(mut request)) => {
                            request.request.extensions_mut().insert(Arc::new(permit.ok()?));
                            return Some(JsonRpcMessage::Request(request));
                        }
                        Ok(other) => return Some(other),
                        Err(reply) => self.batches.send(reply).ok()?,
                    }
                }
                incoming = self.input.recv(), if !is_ending => match incoming {
                    Some(incoming) => {
                        if let Some(message) = self.admit(incoming) {
                            return Some(message);
                        }
                    }
                    None => self.end_of_input.close(),
                },
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Incoming {
    /// One, unless the line is a batch.
    fn all_of(line: Line, limit: u64) -> Vec<Self> {
        let text = match line {
            Line::Whole(text) => text,
            Line::TooLong(start) => {
                let why = format!(
                    "the request is longer than the limit of {} MiB; split it",
                    limit >> 20
                );
                return vec![Self::rejected(&start, INVALID_REQUEST, why)];
            }
        };
        match v4a::binding::parse_json(&text) {
            Ok(Value::Array(values)) if values.iter().any(Value::is_object) => {
                let mut all = Vec::from_iter(
                    values.into_iter().map(|it| Self::of(it.to_string().as_bytes(), it)),
                );
                all[0].batch =
                    all.iter().filter(|it| it.gets_a_reply()).map(|it| it.id.clone()).collect();
                all
            }
            Ok(value) => vec![Self::of(&text, value)],
            Err(why) => vec![Self::rejected(&text, PARSE_ERROR, format!("the request {why}"))],
        }
    }

    fn gets_a_reply(&self) -> bool {
        matches!(self.message, Ok(JsonRpcMessage::Request(_)) | Err(_))
    }

    fn of(text: &[u8], value: Value) -> Self {
        let is_cancellation = value["method"] == "notifications/cancelled";
        let cancels = value["params"].get("requestId").filter(|_| is_cancellation).cloned();
        let id = value["id"].clone();
        match serde_json::from_value(value) {
            Ok(message) => Self {
                message: Ok(message),
                id,
                cancels,
                size: text.len().max(LEAST_BYTES),
                batch: Vec::new(),
            },
            Err(error) => {
                Self::rejected(text, INVALID_REQUEST, format!("not a valid request: {error}"))
            }
        }
    }

    /// A tool call is refused in a result, which the model gets to read.
    fn rejected(text: &[u8], code: i32, why: String) -> Self {
        let named = v4a::binding::salvage(text, &["method"]);
        let id = Some(&named["id"]).filter(|id| id.is_string() || id.is_number());
        let reply = match id {
            Some(id) if named["method"] == "tools/call" => {
                json!({"jsonrpc": "2.0", "id": id, "result": tools::refusal(why)})
            }
            _ => json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": why}}),
        };
        Self {
            message: Err(reply),
            id: json!(id),
            cancels: None,
            size: LEAST_BYTES,
            batch: Vec::new(),
        }
    }
}
