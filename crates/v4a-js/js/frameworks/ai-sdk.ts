/**
 * For the AI SDK: `openai.tools.applyPatch({ execute: execute(".") })`, and
 * `anthropic.tools.textEditor_20250728({ execute: executeTextEditor(".") })`. With any provider,
 * `applyPatchTool(".")`, `replaceTool(".")` and `writeTool(".")`.
 */

import * as v4a from "../index.js";
import {
  type CallContext,
  type FileOperation,
  type OperationResult,
  type Target,
  answerer,
  operator,
} from "./operations.js";

interface Execution {
  toolCallId?: string | undefined;
  abortSignal?: AbortSignal | undefined;
}

interface Arguments {
  input: string;
}

/** A tool whose schema is a Standard Schema, so that it needs no import from the SDK. */
export interface PlainTool<Input = Arguments> {
  description: string;
  inputSchema: {
    "~standard": {
      version: 1;
      vendor: string;
      types?: { input: Input; output: Input };
      validate: (value: unknown) => { value: Input };
      jsonSchema: Record<"input" | "output", () => Record<string, unknown>>;
    };
  };
  execute: (call: Input, execution?: Execution) => Promise<string>;
}

/** Applies the operations of OpenAI's built-in tool. A refusal goes back to the model. */
export function execute(
  target: Target = ".",
): (call: { operation: FileOperation }, execution?: Execution) => Promise<OperationResult> {
  const run = operator(target);
  return ({ operation }, execution) => run(operation, contextOf(execution));
}

function contextOf(execution: Execution | undefined): CallContext {
  return { callId: execution?.toolCallId, signal: execution?.abortSignal };
}

/** Answers the calls of Anthropic's text editor. It throws a refusal, which the SDK gives to the model as an error. */
export function executeTextEditor(
  target: Target = ".",
): (call: object, execution?: Execution) => Promise<string> {
  const answer = answerer(target);
  return async (input, execution) => {
    const { status, output } = await answer(input, contextOf(execution));
    if (status === "failed") throw new Error(output);
    return output;
  };
}

/** A tool that takes a whole patch, for any provider. */
export function applyPatchTool(target: Target = "."): PlainTool {
  return plainTool(target, () => v4a.patchTool("responses"));
}

/** A tool that replaces a string in a file, for any provider. */
export function replaceTool(
  target: Target = ".",
): PlainTool<{ file_path: string; old_string: string; new_string: string; replace_all?: boolean }> {
  return plainTool(target, () => v4a.replaceTool("responses"));
}

/** A tool that writes a whole file, for any provider. */
export function writeTool(target: Target = "."): PlainTool<{ file_path: string; content: string }> {
  return plainTool(target, () => v4a.writeTool("responses"));
}

function plainTool<Input extends object>(
  target: Target,
  define: () => { description: string; parameters: Record<string, unknown> },
): PlainTool<Input> {
  const schema = (): Record<string, unknown> => define().parameters;
  return {
    description: define().description,
    inputSchema: {
      "~standard": {
        version: 1,
        vendor: "v4a",
        // The session reads more shapes than the schema has, and tells the model what is missing.
        validate: (value) => ({ value: value as Input }),
        jsonSchema: { input: schema, output: schema },
      },
    },
    execute: executeTextEditor(target),
  };
}
