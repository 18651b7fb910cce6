/**
 * For LangChain: `tools.applyPatch({ execute: execute(".") })`, or with any provider
 * `tool(...toolArguments("."))`.
 */

import { type ToolParameters, functionTool } from "../index.js";
import { type FileOperation, type Target, operator, patcher } from "./operations.js";

type Execute<Input> = (input: Input, config?: { signal?: AbortSignal }) => Promise<string>;

/** Applies the model's operations. The result, a refusal too, is the text for the model. */
export function execute(target: Target = "."): Execute<FileOperation> {
  const run = operator(target);
  return async (operation, config) => (await run(operation, config?.signal)).output;
}

/** What LangChain's `tool` needs to make a tool that takes a whole patch. */
export function toolArguments(
  target: Target = ".",
): [Execute<unknown>, { name: string; description: string; schema: ToolParameters }] {
  const [apply, { name, description, parameters }] = [patcher(target), functionTool()];
  return [
    (input, config): Promise<string> => apply(input, config?.signal),
    { name, description, schema: parameters },
  ];
}
