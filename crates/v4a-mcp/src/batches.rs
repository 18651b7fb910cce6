//! Gathers the replies to a batch of requests, which the protocol's version 2025-03-26 allows.

use std::io;

use serde_json::Value;
use v4a_cli::print_json;

/// Those whose replies have not all come, oldest first.
#[derive(Default)]
pub(crate) struct Batches(Vec<Batch>);

struct Batch {
    awaited: Vec<Value>,
    replies: Vec<Value>,
}

impl Batches {
    /// Starts a batch of the requests with these IDs.
    pub(crate) fn open(&mut self, awaited: Vec<Value>) {
        self.0.extend((!awaited.is_empty()).then(|| Batch { awaited, replies: Vec::new() }));
    }

    /// Prints a message, unless it is a reply that must wait for the others of its batch.
    pub(crate) fn send(&mut self, message: Value) -> io::Result<()> {
        let is_awaited = self.0.iter().any(|batch| batch.awaited.contains(&message["id"]));
        if is_awaited && message["method"].is_null() {
            self.settle(&message["id"].clone(), Some(message))
        } else {
            print_json(&message)
        }
    }

    /// Stops waiting for this request. A cancelled one has no reply.
    pub(crate) fn settle(&mut self, id: &Value, reply: Option<Value>) -> io::Result<()> {
        let position = |(index, batch): (usize, &Batch)| {
            Some((index, batch.awaited.iter().position(|it| it == id)?))
        };
        let Some((index, at)) = self.0.iter().enumerate().find_map(position) else { return Ok(()) };
        self.0[index].awaited.remove(at);
        self.0[index].replies.extend(reply);
        match self.0[index].awaited.is_empty().then(|| self.0.remove(index).replies) {
            Some(replies) if !replies.is_empty() => print_json(&replies),
            _ => Ok(()),
        }
    }
}
