/** Tool definitions, and commands that call `apply_patch`. */

import type { ToolRequest } from "./generated/session.js";
import { call, written } from "./native.js";
import { type ProfileOption, profileOf } from "./options.js";

/** A command line that calls `apply_patch`. */
export interface Call {
  patch: string;
  workdir: string | null;
  environmentId: string | null;
}

/** The JSON Schema of a tool's arguments. */
export type ToolParameters = {
  type: "object";
  properties: Record<string, { type: "string" | "boolean"; description: string }>;
  required: string[];
  additionalProperties: false;
};

type Described = { name: string; description: string };

export type FreeformTool = Described & {
  type: "custom";
  format: { type: "grammar"; syntax: "lark"; definition: string };
};

/** A tool's definition, by API. `responses` and `chat` are OpenAI's. */
export interface Tools {
  responses: Described & { type: "function"; strict: true; parameters: ToolParameters };
  chat: { type: "function"; function: Described & { strict: true; parameters: ToolParameters } };
  anthropic: Described & { input_schema: ToolParameters };
  gemini: Described & { parametersJsonSchema: ToolParameters };
  bedrock: { toolSpec: Described & { inputSchema: { json: ToolParameters } } };
}

function definition<T>(request: ToolRequest): T {
  return call<T>({ tool: written(request) }).value;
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

/** The definition of a tool that applies a patch. */
export function patchTool<Api extends keyof Tools>(api: Api): Tools[Api] {
  return definition({ patch: api });
}

/** The definition of a tool that replaces a string in a file. */
export function replaceTool<Api extends keyof Tools>(api: Api): Tools[Api] {
  return definition({ replace: api });
}

/** The definition of a tool that writes a whole file. */
export function writeTool<Api extends keyof Tools>(api: Api): Tools[Api] {
  return definition({ write: api });
}

/** Instructions for a system prompt, in Markdown. */
export function instructions(): string {
  return definition("instructions");
}
