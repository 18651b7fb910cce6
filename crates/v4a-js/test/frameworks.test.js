import assert from "node:assert/strict";
import { test } from "node:test";

import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI, tools as langchainTools } from "@langchain/openai";
import * as agents from "@openai/agents-core";
import { generateText, stepCountIs } from "ai";
import { createAgent, tool } from "langchain";
import { AsyncSession, Session } from "v4a";
import * as forAiSdk from "v4a/ai-sdk";
import * as forLangchain from "v4a/langchain";
import { ApplyPatchEditor } from "v4a/openai-agents";

import { MemoryHost, patch, readFiles, scratch } from "./support.js";

const OLD = { a: "x\nx\n1\n", b: "2\n" };
const NEW = { a: "x\nx\none\n", c: "three\n" };
/** All come in one step, and the last two depend on their order. The first is ambiguous. */
const OPERATIONS = [
  { type: "update_file", path: "a", diff: "@@\n-x\n+y\n" },
  { type: "update_file", path: "a", diff: "@@\n-1\n+one\n" },
  { type: "delete_file", path: "b" },
  { type: "create_file", path: "c", diff: "+3\n" },
  { type: "update_file", path: "c", diff: "@@\n-3\n+three\n" },
];
const CALLS = OPERATIONS.map((operation, n) => ({
  type: "apply_patch_call",
  id: `item_${n}`,
  call_id: `call_${n}`,
  status: "completed",
  operation,
}));
const DONE = {
  type: "message",
  id: "done",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text: "Done.", annotations: [] }],
};

/** A `fetch` in place of the Responses API. It gives `output`, and then ends the turn. */
function scriptedApi(output) {
  const requests = [];
  const fetch = async (_, { body }) => {
    const isFirst = requests.push(JSON.parse(body)) === 1;
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const head = {
      id: "response",
      object: "response",
      created_at: 0,
      model: "scripted",
      status: "completed",
    };
    return Response.json({ ...head, usage, output: isFirst ? output : [DONE] });
  };
  return { requests, fetch };
}

function repliesIn(items, type) {
  return items.filter((item) => item.type === type);
}

function assertReplies(replies) {
  assert.deepEqual(
    replies.map(({ output }) => output.startsWith("Success")),
    [false, true, true, true, true],
  );
  assert.match(replies[0].output, /a: hunk 1/);
}

async function runAgent(editor, calls) {
  const inputs = [];
  const model = {
    async getResponse({ input }) {
      const output =
        inputs.push(input) === 1
          ? calls.map(({ call_id, ...call }) => ({ ...call, callId: call_id }))
          : [DONE];
      return { usage: new agents.Usage(), output };
    },
  };
  const agent = new agents.Agent({
    name: "coder",
    model,
    tools: [agents.applyPatchTool({ editor })],
  });
  await new agents.Runner({ tracingDisabled: true }).run(agent, "Go.");
  return repliesIn(inputs[1], "apply_patch_call_output");
}

test("the Agents SDK edits through ApplyPatchEditor, and the session undoes it", async (t) => {
  const root = scratch(t, OLD);
  const session = new Session(root);
  const replies = await runAgent(new ApplyPatchEditor(session), CALLS);
  assertReplies(replies);
  assert.deepEqual(
    [replies[0].status, replies[1].status, readFiles(root)],
    ["failed", "completed", NEW],
  );
  for (let commits = 4; commits > 0; commits--) await session.undo();
  assert.deepEqual(readFiles(root), OLD);
});

test("the Agents SDK moves a file on a host", async () => {
  const host = new MemoryHost(OLD);
  const operation = { type: "update_file", path: "b", moveTo: "d/b", diff: "-2\n+two\n" };
  await runAgent(new ApplyPatchEditor(new AsyncSession(host)), [{ ...CALLS[0], operation }]);
  assert.deepEqual(host.files, { a: OLD.a, "d/b": "two\n" });
});

test("the AI SDK edits through OpenAI's built-in tool", async (t) => {
  const [root, { requests, fetch }] = [scratch(t, OLD), scriptedApi(CALLS)];
  const openai = createOpenAI({ apiKey: "unused", fetch });
  const tools = { apply_patch: openai.tools.applyPatch({ execute: forAiSdk.execute(root) }) };
  await generateText({ model: openai("scripted"), tools, prompt: "Go.", stopWhen: stepCountIs(2) });
  const replies = repliesIn(requests[1].input, "apply_patch_call_output");
  assertReplies(replies);
  assert.deepEqual([replies[0].status, readFiles(root)], ["failed", NEW]);
});

const FUNCTION_CALLS = [
  { input: patch("*** Delete File: b") },
  { input: patch("*** Delete File: b") },
  {},
].map((args, n) => ({
  type: "function_call",
  id: `item_${n}`,
  call_id: `call_${n}`,
  name: "apply_patch",
  arguments: JSON.stringify(args),
}));

function assertPlainToolRan(requests, root) {
  assert.deepEqual(requests[0].tools[0].parameters.required, ["input"]);
  const replies = repliesIn(requests[1].input, "function_call_output");
  for (const [n, words] of [/^Success/, /not applied/, /input/].entries())
    assert.match(replies[n].output, words);
  assert.deepEqual(readFiles(root), { a: OLD.a });
}

test("the AI SDK edits through the plain tool", async (t) => {
  const [root, { requests, fetch }] = [scratch(t, OLD), scriptedApi(FUNCTION_CALLS)];
  const model = createOpenAI({ apiKey: "unused", fetch })("scripted");
  const tools = { apply_patch: forAiSdk.applyPatchTool(root) };
  await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(2) });
  assertPlainToolRan(requests, root);
});

function langchainModel(fetch) {
  return new ChatOpenAI({
    model: "scripted",
    apiKey: "unused",
    useResponsesApi: true,
    configuration: { fetch },
  });
}

test("LangChain edits through the plain tool", async (t) => {
  const [root, { requests, fetch }] = [scratch(t, OLD), scriptedApi(FUNCTION_CALLS)];
  const tools = [tool(...forLangchain.toolArguments(root))];
  await createAgent({ model: langchainModel(fetch), tools }).invoke({ messages: "Go." });
  assertPlainToolRan(requests, root);
});

test("LangChain edits through OpenAI's built-in tool", async (t) => {
  const [root, { requests, fetch }] = [scratch(t, OLD), scriptedApi(CALLS)];
  const builtIn = langchainTools.applyPatch({ execute: forLangchain.execute(root) });
  const message = await langchainModel(fetch).bindTools([builtIn]).invoke("Go.");
  const run = async ({ operation }) => ({ output: await builtIn.invoke(operation) });
  assertReplies(await Promise.all(message.additional_kwargs.tool_outputs.map(run)));
  assert.deepEqual([requests[0].tools, readFiles(root)], [[{ type: "apply_patch" }], NEW]);
});

/** A `fetch` that gives each of these responses in turn. */
function scripted(...responses) {
  const requests = [];
  const fetch = async (_, { body }) =>
    Response.json(responses[requests.push(JSON.parse(body)) - 1]);
  return { requests, settings: { apiKey: "none", fetch } };
}

test("the AI SDK edits through one session with three vendors' models", async (t) => {
  const old = { gpt: "1\n", claude: "1\n", gemini: "1\n" };
  const root = scratch(t, old);
  const session = new Session(root);
  const turn = await session.checkpoint();
  const ask = (model, tools) =>
    generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(2) });

  const operation = { type: "update_file", path: "gpt", diff: "-1\n+2\n" };
  const openai = createOpenAI({
    apiKey: "none",
    fetch: scriptedApi([{ ...CALLS[0], operation }]).fetch,
  });
  await ask(openai.responses("gpt-5.1"), {
    apply_patch: openai.tools.applyPatch({ execute: forAiSdk.execute(session) }),
  });

  const message = (block) => ({
    type: "message",
    id: "m",
    model: "scripted",
    content: [block],
    stop_reason: block.input ? "tool_use" : "end_turn",
    usage: { input_tokens: 1, output_tokens: 1 },
  });
  const input = { command: "str_replace", path: `${root}/claude`, old_str: "1", new_str: "3" };
  const name = "str_replace_based_edit_tool";
  const claude = scripted(
    message({ type: "tool_use", id: "c", name, input }),
    message({ type: "text", text: "Done." }),
  );
  const anthropic = createAnthropic(claude.settings);
  const editor = anthropic.tools.textEditor_20250728({
    execute: forAiSdk.executeTextEditor(session),
  });
  await ask(anthropic("claude-sonnet-4-5"), { [name]: editor });
  assert.match(claude.requests[1].messages.at(-1).content[0].content, /M .*claude\n.*line 1/);

  const candidate = (...parts) => ({
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
  });
  const gemini = scripted(
    candidate(
      {
        functionCall: {
          name: "replace",
          args: { file_path: "gemini", old_string: "1", new_string: "4" },
        },
      },
      { functionCall: { name: "write_file", args: { file_path: "new", content: "5\n" } } },
    ),
    candidate({ text: "Done." }),
  );
  const tools = { replace: forAiSdk.replaceTool(session), write_file: forAiSdk.writeTool(session) };
  await ask(createGoogleGenerativeAI(gemini.settings)("gemini-2.5-pro"), tools);

  assert.deepEqual(readFiles(root), { gpt: "2\n", claude: "3\n", gemini: "4\n", new: "5\n" });
  assert.deepEqual((await session.diff()).match(/^\+\d$/gm), ["+3", "+4", "+2", "+5"]);
  await session.undo({ to: turn });
  assert.deepEqual(readFiles(root), old);
});

test("LangChain's tools replace and write", async (t) => {
  const root = scratch(t);
  await tool(...forLangchain.writeToolArguments(root)).invoke({ file_path: "a", content: "1\n" });
  const replace = tool(...forLangchain.replaceToolArguments(root));
  assert.match(
    await replace.invoke({ file_path: "a", old_string: "1", new_string: "2" }),
    /^Success/,
  );
  assert.deepEqual(readFiles(root), { a: "2\n" });
});

function recordingSession(root) {
  const callIds = [];
  const approve = (plan) => callIds.push(plan.callId) > 0;
  return { callIds, session: new Session(root, { approve }) };
}

test("the AI SDK's tools tell the approver the call, and mark a refusal as an error", async (t) => {
  const { callIds, session } = recordingSession(scratch(t, OLD));
  const model = createOpenAI({ apiKey: "unused", fetch: scriptedApi(FUNCTION_CALLS).fetch });
  const tools = { apply_patch: forAiSdk.applyPatchTool(session) };
  const { content } = await generateText({ model: model("scripted"), tools, prompt: "Go." });
  const kinds = content.map((part) => part.type).filter((type) => type !== "tool-call");
  assert.deepEqual([kinds, callIds], [["tool-result", "tool-error", "tool-error"], ["call_0"]]);
});

test("LangChain's tools tell the approver the call, and mark a refusal as an error", async (t) => {
  const { callIds, session } = recordingSession(scratch(t, { a: "1\n" }));
  const replace = tool(...forLangchain.replaceToolArguments(session));
  const args = { file_path: "a", old_string: "1", new_string: "2" };
  const call = (id) => replace.invoke({ type: "tool_call", id, name: "replace", args });
  const statuses = [(await call("first")).status, (await call("again")).status];
  assert.deepEqual([statuses, callIds], [["success", "error"], ["first"]]);
});

test("LangChain's replace is valid in OpenAI's strict mode", async (t) => {
  const { requests, fetch } = scriptedApi([DONE]);
  const replace = tool(...forLangchain.replaceToolArguments(scratch(t)));
  await langchainModel(fetch).bindTools([replace], { strict: true }).invoke("Go.");
  const { required, properties } = requests[0].tools[0].parameters;
  assert.deepEqual(required, ["file_path", "old_string", "new_string", "replace_all"]);
  assert.deepEqual(Object.keys(properties), required);
});
