/**
 * For the AI SDK: `openai.tools.applyPatch({ execute: execute(".") })`, or with any provider
 * `applyPatchTool(".")`.
 */

import { functionTool } from "../index.js";
import {
  type FileOperation,
  type OperationResult,
  type Target,
  operator,
  patcher,
} from "./operations.js";

interface Execution {
  abortSignal?: AbortSignal | undefined;
}

interface Arguments {
  input: string;
}

/** A tool whose schema is a Standard Schema, so that it needs no import from the SDK. */
export interface PlainTool {
  description: string;
  inputSchema: {
    "~standard": {
      version: 1;
      vendor: string;
      types?: { input: Arguments; output: Arguments };
      validate: (value: unknown) => { value: Arguments };
      jsonSchema: Record<"input" | "output", () => Record<string, unknown>>;
    };
  };
  execute: (call: Arguments, execution?: Execution) => Promise<string>;
}

/** Applies the operations of OpenAI's built-in tool. A refusal goes back to the model. */
export function execute(
  target: Target = ".",
): (call: { operation: FileOperation }, execution?: Execution) => Promise<OperationResult> {
  const run = operator(target);
  return ({ operation }, execution) => run(operation, execution?.abortSignal);
}

/** A tool that takes a whole patch, for any provider. The result, a refusal too, is the text for the model. */
export function applyPatchTool(target: Target = "."): PlainTool {
  const apply = patcher(target);
  const schema = (): Record<string, unknown> => functionTool().parameters;
  return {
    description: functionTool().description,
    inputSchema: {
      "~standard": {
        version: 1,
        vendor: "v4a",
        // The session reads more shapes than the schema has, and tells the model what is missing.
        validate: (value) => ({ value: value as Arguments }),
        jsonSchema: { input: schema, output: schema },
      },
    },
    execute: (input, execution) => apply(input, execution?.abortSignal),
  };
}
