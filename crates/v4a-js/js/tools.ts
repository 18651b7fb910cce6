/** Tool definitions, and commands that call `apply_patch`. */

import { call } from "./native.js";
import { type ProfileOption, profileOf } from "./options.js";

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

export type GeminiTool = Described & { parametersJsonSchema: ToolParameters };
export type BedrockTool = { toolSpec: Described & { inputSchema: { json: ToolParameters } } };

/** The JSON Schema of the arguments of the tools that replace and write. */
export type EditParameters = {
  type: "object";
  properties: Record<string, { type: "string" | "boolean"; description: string }>;
  required: string[];
  additionalProperties: false;
};

/** Such a tool's definition, by API. `responses` and `chat` are OpenAI's. */
export interface EditTools {
  responses: Described & { type: "function"; strict: true; parameters: EditParameters };
  chat: { type: "function"; function: Described & { strict: true; parameters: EditParameters } };
  anthropic: Described & { input_schema: EditParameters };
  gemini: Described & { parametersJsonSchema: EditParameters };
  bedrock: { toolSpec: Described & { inputSchema: { json: EditParameters } } };
}

function definition<T>(name: string): T {
  return call<Record<string, unknown>>("tools").value[name] as T;
}

/** The call that a command line makes, or `null` if it is some other command. */
export function detect(argv: readonly string[], options: ProfileOption = {}): Call | null {
  const ask = (words: readonly string[]): Call | null =>
    call<Call | null>({ detect: [words, profileOf(options)] }).value;
  return isOtherCommand(argv, ask) ? null : ask(argv);
}

/**
 * Half a surrogate pair is a fault only in a command that calls `apply_patch`.
 * @internal
 */
export function isOtherCommand(
  argv: readonly string[],
  ask: (words: string[]) => Call | null = detect,
): boolean {
  return (
    argv.some((word) => !word.isWellFormed()) &&
    ask(argv.map((word) => word.toWellFormed())) === null
  );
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

/** The function declaration for the Gemini API. */
export function geminiTool(): GeminiTool {
  return definition("gemini");
}

/** The definition of a tool for Bedrock's Converse API. */
export function bedrockTool(): BedrockTool {
  return definition("bedrock");
}

/** The definition of a tool that replaces a string in a file. */
export function replaceTool<Api extends keyof EditTools>(api: Api): EditTools[Api] {
  return definition<EditTools>("replace")[api];
}

/** The definition of a tool that writes a whole file. */
export function writeTool<Api extends keyof EditTools>(api: Api): EditTools[Api] {
  return definition<EditTools>("write")[api];
}

/** Instructions for a system prompt, in Markdown. */
export function instructions(): string {
  return definition("instructions");
}
