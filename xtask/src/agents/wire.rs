//! The four APIs by which agents reach a model, as far as a script of tool calls needs them.

use serde_json::{Value, json};

/// What the model says when its script has ended, and to any request on the side.
const LAST_WORDS: &str = "Done.";

#[derive(Clone, Debug)]
pub(super) struct ToolCall {
    pub(super) name: &'static str,
    /// An object, or the text for a tool that takes free text.
    pub(super) input: Value,
}

/// The calls of one turn, each with its ID.
pub(super) type Calls<'a> = [(String, &'a ToolCall)];

#[derive(Clone, Copy)]
pub(super) enum Api {
    Anthropic,
    Chat,
    Gemini,
    Responses,
}

impl Api {
    /// `None` for a request that is no generation, such as one that counts tokens.
    pub(super) fn at(url: &str) -> Option<Self> {
        let path = url.split('?').next()?;
        [
            ("/messages", Self::Anthropic),
            ("/chat/completions", Self::Chat),
            (":streamGenerateContent", Self::Gemini),
            ("/responses", Self::Responses),
        ]
        .into_iter()
        .find_map(|(end, api)| path.ends_with(end).then_some(api))
    }

    /// Whether the request belongs to the conversation, and is not for a title or the like.
    pub(super) fn is_conversation(self, request: &Value) -> bool {
        matches!(self, Self::Responses) || items(&request["tools"]).next().is_some()
    }

    /// The ID and the result of each tool call that the request reports on.
    pub(super) fn results(self, request: &Value) -> Vec<(&str, &Value)> {
        let (records, id, result): (Vec<_>, _, _) = match self {
            Self::Anthropic => {
                let blocks = items(&request["messages"]).flat_map(|it| items(&it["content"]));
                (blocks.collect(), "tool_use_id", "content")
            }
            Self::Chat => (items(&request["messages"]).collect(), "tool_call_id", "content"),
            Self::Gemini => {
                let parts = items(&request["contents"]).flat_map(|it| items(&it["parts"]));
                (parts.map(|part| &part["functionResponse"]).collect(), "id", "response")
            }
            Self::Responses => (items(&request["input"]).collect(), "call_id", "output"),
        };
        records.into_iter().filter_map(|it| Some((it[id].as_str()?, it.get(result)?))).collect()
    }

    /// The body of a reply with these calls, as server-sent events.
    pub(super) fn reply(self, calls: &Calls<'_>) -> String {
        let events = match self {
            Self::Anthropic => anthropic_events(calls),
            Self::Chat => chat_events(calls),
            Self::Gemini => gemini_events(calls),
            Self::Responses => responses_events(calls),
        };
        let mut body = String::new();
        for event in events {
            body.extend(event["type"].as_str().map(|name| format!("event: {name}\n")));
            body += &format!("data: {event}\n\n");
        }
        if matches!(self, Self::Chat) {
            body += "data: [DONE]\n\n";
        }
        body
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn anthropic_events(calls: &Calls<'_>) -> Vec<Value> {
    let mut blocks = Vec::new();
    for (id, call) in calls {
        let start = json!({"type": "tool_use", "id": id, "name": call.name, "input": {}});
        let delta = json!({"type": "input_json_delta", "partial_json": call.input.to_string()});
        blocks.push((start, delta));
    }
    let mut stop_reason = "tool_use";
    if calls.is_empty() {
        let delta = json!({"type": "text_delta", "text": LAST_WORDS});
        blocks.push((json!({"type": "text", "text": ""}), delta));
        stop_reason = "end_turn";
    }
    let usage = json!({"input_tokens": 1, "output_tokens": 1});
    // Claude Code merges messages that have the same ID.
    let id = format!("message_{}", calls.first().map_or("last", |(id, _)| id));
    let message = json!({
        "id": id, "type": "message", "role": "assistant", "model": "scripted", "content": [], "usage": usage,
    });
    let mut events = vec![json!({"type": "message_start", "message": message})];
    for (index, (start, delta)) in blocks.into_iter().enumerate() {
        events.push(json!({"type": "content_block_start", "index": index, "content_block": start}));
        events.push(json!({"type": "content_block_delta", "index": index, "delta": delta}));
        events.push(json!({"type": "content_block_stop", "index": index}));
    }
    let delta = json!({"stop_reason": stop_reason});
    events.push(json!({"type": "message_delta", "delta": delta, "usage": usage}));
    events.push(json!({"type": "message_stop"}));
    events
}

fn chat_events(calls: &Calls<'_>) -> Vec<Value> {
    let chunk = |delta: Value, finish_reason: Option<&str>| {
        json!({
            "id": "chunk", "object": "chat.completion.chunk", "created": 0, "model": "scripted",
            "choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}],
            "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
        })
    };
    if calls.is_empty() {
        let words = json!({"role": "assistant", "content": LAST_WORDS});
        return vec![chunk(words, None), chunk(json!({}), Some("stop"))];
    }
    let mut tool_calls = Vec::new();
    for (index, (id, call)) in calls.iter().enumerate() {
        let function = json!({"name": call.name, "arguments": call.input.to_string()});
        tool_calls
            .push(json!({"index": index, "id": id, "type": "function", "function": function}));
    }
    let delta = json!({"role": "assistant", "tool_calls": tool_calls});
    vec![chunk(delta, None), chunk(json!({}), Some("tool_calls"))]
}

fn gemini_events(calls: &Calls<'_>) -> Vec<Value> {
    let mut parts = Vec::new();
    for (id, call) in calls {
        parts.push(json!({"functionCall": {"id": id, "name": call.name, "args": call.input}}));
    }
    if parts.is_empty() {
        parts.push(json!({"text": LAST_WORDS}));
    }
    let content = json!({"role": "model", "parts": parts});
    vec![json!({"candidates": [{"content": content, "finishReason": "STOP"}]})]
}

fn responses_events(calls: &Calls<'_>) -> Vec<Value> {
    let mut output = Vec::new();
    for (id, ToolCall { name, input }) in calls {
        output.push(if input.is_string() {
            json!({"type": "custom_tool_call", "call_id": id, "name": name, "input": input})
        } else {
            let arguments = input.to_string();
            json!({"type": "function_call", "call_id": id, "name": name, "arguments": arguments})
        });
    }
    if output.is_empty() {
        let content = json!([{"type": "output_text", "text": LAST_WORDS}]);
        output.push(
            json!({"type": "message", "id": "last", "role": "assistant", "content": content}),
        );
    }
    let mut events = vec![json!({"type": "response.created", "response": {"id": "scripted"}})];
    events.extend(output.iter().map(|it| json!({"type": "response.output_item.done", "item": it})));
    events.push(json!({"type": "response.completed", "response": {"id": "scripted"}}));
    events
}

/// For a request that is no generation. It has what each agent looks for in such a reply, and gives
/// Gemini CLI's requests to mend a failed edit no answer.
pub(super) fn side_reply() -> Value {
    let content = json!({"role": "model", "parts": [{"text": "{}"}]});
    json!({
        "data": [], "models": [], "input_tokens": 1, "totalTokens": 1,
        "candidates": [{"content": content, "finishReason": "STOP"}],
    })
}
