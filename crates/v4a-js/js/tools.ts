/** Tool definitions, and commands that call `apply_patch`. */

import { call } from "./native.js";
import type { ProfileOption } from "./options.js";

/** A command line that calls `apply_patch`. */
export interface Call {
  patch: string;
  workdir: string | null;
  environmentId: string | null;
}

/** The JSON Schema of the tool's arguments. */
export type ToolParameters = {
  type: "object";
  properties: { input: { type: "string"; description: string } };
  required: string[];
  additionalProperties: false;
};

type Described = { name: string; description: string };
type JsonFunction = Described & { strict: true; parameters: ToolParameters };
export type FreeformTool = Described & {
  type: "custom";
  format: { type: "grammar"; syntax: "lark"; definition: string };
};
export type FunctionTool = JsonFunction & { type: "function" };
export type ChatTool = { type: "function"; function: JsonFunction };
export type AnthropicTool = Described & { input_schema: ToolParameters };

function definition<T>(name: string): T {
  return call<Record<string, unknown>>("tools").value[name] as T;
}

/** The call that a command line makes, or `null` if it is some other command. */
export function detect(
  argv: readonly string[],
  { profile = "safe" }: ProfileOption = {},
): Call | null {
  return call<Call | null>({ detect: [argv, profile] }).value;
}

/** The definition of a freeform tool, with the format's Lark grammar. */
export function freeformTool(): FreeformTool {
  return definition("freeform");
}

/** The definition of a JSON function. */
export function functionTool(): FunctionTool {
  return definition("function");
}

/** The definition of a JSON function for the Chat Completions API. */
export function chatTool(): ChatTool {
  return definition("chat");
}

/** The definition of a tool for Anthropic's Messages API. */
export function anthropicTool(): AnthropicTool {
  return definition("anthropic");
}

/** Instructions for a system prompt, in Markdown. */
export function instructions(): string {
  return definition("instructions");
}
