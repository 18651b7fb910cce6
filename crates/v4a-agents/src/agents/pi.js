import { access, mkdir, readFile, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import * as agent from "@earendil-works/pi-coding-agent";

const DEFINITIONS = {
  edit: agent.createEditToolDefinition,
  write: agent.createWriteToolDefinition,
};

/**
 * The commands of the user's install and of the project's. Only one of the two extensions can wrap
 * a tool, so that one runs both.
 */
const commands = (globalThis[Symbol.for("v4a.commands")] ??= new Map());
commands.set(JSON.stringify(COMMAND), COMMAND);

/** File operations by which pi's own tool edits a file that is not UTF-8, and shows its diff. */
function operationsFor({ before, text, after }) {
  return {
    access: (path) => access(path),
    mkdir: (path) => mkdir(path, { recursive: true }),
    readFile: async () => Buffer.from(text),
    writeFile: async (path) => {
      const now = await readFile(path, "base64").catch(() => null);
      if (now !== before) throw new Error(`${path} has changed. Send the edit again.`);
      await writeFile(path, Buffer.from(after, "base64"));
    },
  };
}

export default function (pi) {
  /** The files that the model has read or written. v4a quotes no others. */
  const seen = new Set();
  /** By their IDs, the editing calls that have not ended. */
  const calls = new Map();
  /** For each tool that is wrapped here, the path by which pi knows this extension. */
  const wrapped = new Map();
  const sourceOf = (name) => pi.getAllTools().find((tool) => tool.name === name)?.sourceInfo;
  let lastEdit = Promise.resolve();

  /** Changes the input as v4a says, and returns its refusal if there is one. */
  async function check(call, input) {
    if (String(input.path).startsWith("file://")) input.path = fileURLToPath(input.path);
    for (const command of commands.values()) {
      const answer = await ask({ ...call.message, arguments: input, seen: [...seen] }, command);
      if (answer.refusal) return answer.refusal;
      Object.assign(input, answer.arguments);
      call.bytes ??= answer.bytes;
    }
  }

  async function execute(define, directory, id, input, ...rest) {
    const call = calls.get(id);
    const refusal = call?.followsAnother && (await check(call, input));
    if (refusal) throw new Error(refusal);
    const options = call?.bytes ? { operations: operationsFor(call.bytes) } : {};
    return define(directory, options).execute(id, input, ...rest);
  }

  pi.on("session_start", (_event, { cwd }) => {
    for (const [name, define] of Object.entries(DEFINITIONS)) {
      // A tool that is switched off stays off, and another extension's tool stays in place.
      if (sourceOf(name)?.source !== "builtin" || !pi.getActiveTools().includes(name)) continue;
      pi.registerTool({
        ...define(cwd),
        execute(...args) {
          const result = lastEdit.then(() => execute(define, cwd, ...args));
          lastEdit = result.catch(() => {});
          return result;
        },
      });
      wrapped.set(name, sourceOf(name)?.path);
    }
  });

  pi.on("tool_call", async ({ toolName, toolCallId, input }, { cwd }) => {
    if (!Object.hasOwn(DEFINITIONS, toolName)) return;
    const source = sourceOf(toolName);
    const isWrapped = wrapped.has(toolName) && wrapped.get(toolName) === source?.path;
    // Another extension's tool may work on other files, such as those of a remote machine.
    if (!isWrapped && source?.source !== "builtin") return;
    const file = resolve(cwd, String(input.path));
    // pi asks about all the calls of a turn before it runs any. A second edit of a file may build
    // on the first, so it is checked when its turn comes.
    const followsAnother = isWrapped && [...calls.values()].some((other) => other.file === file);
    const message = { tool: toolName, directory: cwd, acceptsBytes: isWrapped };
    const call = { file, followsAnother, message };
    calls.set(toolCallId, call);
    const refusal = !followsAnother && (await check(call, input));
    if (refusal) return { block: true, reason: refusal };
  });

  pi.on("tool_result", ({ toolName, input, isError }) => {
    if (!isError && (toolName === "read" || toolName === "write")) seen.add(input.path);
  });

  pi.on("tool_execution_end", ({ toolCallId }) => {
    calls.delete(toolCallId);
  });
}
