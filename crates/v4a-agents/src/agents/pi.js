import { readFile, access, mkdir, writeFile } from "node:fs/promises";
import * as agent from "@earendil-works/pi-coding-agent";

const DEFINITIONS = {
  edit: agent.createEditToolDefinition,
  write: agent.createWriteToolDefinition,
};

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
  /** By the ID of each call to a file that is not UTF-8, the bytes that v4a has planned. */
  const planned = new Map();
  /** For each tool that is wrapped here, the path by which pi knows this extension. */
  const wrapped = new Map();
  const sourceOf = (name) => pi.getAllTools().find((tool) => tool.name === name)?.sourceInfo;

  pi.on("session_start", (_event, context) => {
    for (const [name, define] of Object.entries(DEFINITIONS)) {
      // A tool that is switched off stays off, and another extension's tool stays in place.
      if (sourceOf(name)?.source !== "builtin" || !pi.getActiveTools().includes(name)) continue;
      pi.registerTool({
        ...define(context.cwd),
        execute(id, ...rest) {
          const options = planned.has(id) ? { operations: operationsFor(planned.get(id)) } : {};
          return define(context.cwd, options).execute(id, ...rest);
        },
      });
      wrapped.set(name, sourceOf(name)?.path);
    }
  });

  pi.on("tool_call", async ({ toolName, toolCallId, input }, context) => {
    if (!Object.hasOwn(DEFINITIONS, toolName)) return;
    const source = sourceOf(toolName);
    const isWrapped = wrapped.has(toolName) && wrapped.get(toolName) === source?.path;
    // Another extension's tool may work on other files, such as those of a remote machine.
    if (!isWrapped && source?.source !== "builtin") return;
    const answer = await ask({
      tool: toolName,
      arguments: input,
      directory: context.cwd,
      seen: [...seen],
      acceptsBytes: isWrapped,
    });
    if (answer.refusal) return { block: true, reason: answer.refusal };
    Object.assign(input, answer.arguments);
    if (answer.bytes) planned.set(toolCallId, answer.bytes);
  });

  pi.on("tool_result", ({ toolName, input, isError }) => {
    if (!isError && (toolName === "read" || toolName === "write")) seen.add(input.path);
  });

  pi.on("tool_execution_end", ({ toolCallId }) => {
    planned.delete(toolCallId);
  });
}
