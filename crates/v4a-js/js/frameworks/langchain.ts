/**
 * For LangChain: `tools.applyPatch({ execute: execute(".") })`, or with any provider
 * `tool(...toolArguments("."))`, and likewise `replaceToolArguments` and `writeToolArguments`.
 */

import {
  type EditParameters,
  type ToolParameters,
  functionTool,
  replaceTool,
  writeTool,
} from "../index.js";
import { type FileOperation, type Target, operator, patcher } from "./operations.js";

type Execute<Input> = (input: Input, config?: { signal?: AbortSignal }) => Promise<string>;
type ToolArguments<Schema> = [
  Execute<unknown>,
  { name: string; description: string; schema: Schema },
];

/** Applies the model's operations. The result, a refusal too, is the text for the model. */
export function execute(target: Target = "."): Execute<FileOperation> {
  const run = operator(target);
  return async (operation, config) => (await run(operation, config?.signal)).output;
}

/** What LangChain's `tool` needs to make a tool that takes a whole patch. */
export function toolArguments(target: Target = "."): ToolArguments<ToolParameters> {
  return argumentsFor(target, functionTool());
}

/** The same for a tool that replaces a string in a file. */
export function replaceToolArguments(target: Target = "."): ToolArguments<EditParameters> {
  const { parameters, ...tool } = replaceTool("responses");
  // LangChain checks a call against the schema, and models leave this one out.
  const required = parameters.required.filter((name) => name !== "replace_all");
  return argumentsFor(target, { ...tool, parameters: { ...parameters, required } });
}

/** The same for a tool that writes a whole file. */
export function writeToolArguments(target: Target = "."): ToolArguments<EditParameters> {
  return argumentsFor(target, writeTool("responses"));
}

function argumentsFor<Schema>(
  target: Target,
  { name, description, parameters }: { name: string; description: string; parameters: Schema },
): ToolArguments<Schema> {
  const answer = patcher(target);
  return [
    (input, config): Promise<string> => answer(input, config?.signal),
    { name, description, schema: parameters },
  ];
}
