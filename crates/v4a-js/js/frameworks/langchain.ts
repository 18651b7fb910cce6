/**
 * For LangChain: `tools.applyPatch({ execute: execute(".") })`, or with any provider
 * `tool(...toolArguments("."))`, and likewise `replaceToolArguments` and `writeToolArguments`.
 */

import { type ToolParameters, type Tools, patchTool, replaceTool, writeTool } from "../index.js";
import {
  type CallContext,
  type FileOperation,
  type Target,
  answerer,
  operator,
} from "./operations.js";

interface Config {
  signal?: AbortSignal | undefined;
  toolCall?: { id?: string | undefined } | undefined;
}

/** The function gives the text for the model, or for a refused tool call a `ToolMessage`. */
type ToolArguments = [
  (input: unknown, config?: Config) => Promise<string | object>,
  { name: string; description: string; schema: ToolParameters },
];

/** Applies the model's operations. The result, a refusal too, is the text for the model. */
export function execute(
  target: Target = ".",
): (operation: FileOperation, config?: Config) => Promise<string> {
  const run = operator(target);
  return async (operation, config) => (await run(operation, contextOf(config))).output;
}

/** What LangChain's `tool` needs to make a tool that takes a whole patch. */
export function toolArguments(target: Target = "."): ToolArguments {
  return argumentsFor(target, patchTool("responses"));
}

/** The same for a tool that replaces a string in a file. */
export function replaceToolArguments(target: Target = "."): ToolArguments {
  const { parameters: strict, ...tool } = replaceTool("responses");
  // LangChain checks a call against the schema, and models leave this one out.
  const lenient = { ...strict, required: strict.required.filter((name) => name !== "replace_all") };
  // It sends the model a Standard Schema instead, and OpenAI's strict mode must find all required.
  const jsonSchema = { input: (): object => strict, output: (): object => strict };
  Object.defineProperty(lenient, "~standard", { value: { version: 1, vendor: "v4a", jsonSchema } });
  return argumentsFor(target, { ...tool, parameters: lenient });
}

/** The same for a tool that writes a whole file. */
export function writeToolArguments(target: Target = "."): ToolArguments {
  return argumentsFor(target, writeTool("responses"));
}

function argumentsFor(target: Target, tool: Tools["responses"]): ToolArguments {
  const { name, description, parameters } = tool;
  const answer = answerer(target);
  const run: ToolArguments[0] = async (input, config) => {
    const context = contextOf(config);
    const { status, output } = await answer(input, context);
    if (status === "completed" || !context.callId) return output;
    const { ToolMessage } = await import("@langchain/core/messages");
    return new ToolMessage({
      status: "error",
      content: output,
      name,
      tool_call_id: context.callId,
    });
  };
  return [run, { name, description, schema: parameters }];
}

function contextOf(config: Config | undefined): CallContext {
  return { callId: config?.toolCall?.id, signal: config?.signal };
}
