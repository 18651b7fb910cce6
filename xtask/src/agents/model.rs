//! A model on loopback that makes the tool calls of a script, and keeps what the agent tells it.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use serde_json::Value;
use tiny_http::{Header, Request, Response, Server};

use super::wire::{self, Api, ToolCall};

const ID_PREFIX: &str = "scripted_call_";

/// The calls of each turn. An agent may run the calls of one turn at the same time.
pub(super) type Script = Vec<Vec<ToolCall>>;

#[derive(Default)]
pub(super) struct Conversation {
    script: Script,
    /// How long the model takes over each turn.
    pause: Duration,
    /// The agent's result for each call, by the call's number in the whole script.
    pub(super) results: BTreeMap<usize, String>,
    /// The last request of the conversation, which repeats all before it, and every other request.
    last_request: String,
    side_requests: String,
}

pub(super) struct Model {
    server: Arc<Server>,
    conversation: Arc<Mutex<Conversation>>,
}

impl Model {
    pub(super) fn start() -> Result<Self> {
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?);
        let conversation = Arc::<Mutex<Conversation>>::default();
        let model = Self { server: server.clone(), conversation: conversation.clone() };
        thread::spawn(move || {
            for request in server.incoming_requests() {
                // An agent that hangs up is noticed by its missing results.
                let _ = serve(request, &conversation);
            }
        });
        Ok(model)
    }

    pub(super) fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub(super) fn begin(&self, script: Script, pause: Duration) {
        *lock(&self.conversation) = Conversation { script, pause, ..Conversation::default() };
    }

    pub(super) fn finish(&self) -> Conversation {
        std::mem::take(&mut lock(&self.conversation))
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn lock(conversation: &Mutex<Conversation>) -> MutexGuard<'_, Conversation> {
    conversation.lock().unwrap_or_else(PoisonError::into_inner)
}

fn serve(mut request: Request, conversation: &Mutex<Conversation>) -> Result<()> {
    let mut body = String::new();
    request.as_reader().read_to_string(&mut body)?;
    let (content_type, reply) = lock(conversation).answer(request.url(), body);
    let header =
        Header::from_bytes("content-type", content_type).map_err(|()| anyhow!("header"))?;
    Ok(request.respond(Response::from_string(reply).with_header(header))?)
}

impl Conversation {
    /// Whether the model was sent this text in any request.
    pub(super) fn has_heard(&self, text: &str) -> bool {
        self.last_request.contains(text) || self.side_requests.contains(text)
    }

    pub(super) fn missing_results(&self) -> usize {
        self.script.iter().flatten().count() - self.results.len()
    }

    fn answer(&mut self, url: &str, body: String) -> (&'static str, String) {
        let request: Value = serde_json::from_str(&body).unwrap_or_default();
        let Some(api) = Api::at(url) else {
            self.side_requests += &body;
            return ("application/json", wire::side_reply().to_string());
        };
        if !api.is_conversation(&request) {
            self.side_requests += &body;
            return ("text/event-stream", api.reply(&[]));
        }
        thread::sleep(self.pause);
        self.last_request = body;
        for (id, result) in api.results(&request) {
            // Gemini CLI puts the tool's name before an ID.
            if let Some(Ok(number)) = id.rsplit_once(ID_PREFIX).map(|(_, number)| number.parse()) {
                let text = || result.as_str().map_or_else(|| result.to_string(), str::to_owned);
                self.results.entry(number).or_insert_with(text);
            }
        }
        ("text/event-stream", api.reply(&self.next_turn()))
    }

    /// The first turn that has no results yet, so that a repeated request gets the same answer.
    fn next_turn(&self) -> Vec<(String, &ToolCall)> {
        let mut first = 0;
        for turn in &self.script {
            if !self.results.contains_key(&first) {
                let ids = (first..).map(|number| format!("{ID_PREFIX}{number}"));
                return ids.zip(turn).collect();
            }
            first += turn.len();
        }
        Vec::new()
    }
}
