/** For LangChain: `tools.applyPatch({ execute: execute(".") })`. */

import { type FileOperation, type Target, operator } from "./operations.js";

/** Applies the model's operations. The result, a refusal too, is the text for the model. */
export function execute(
  target: Target = ".",
): (operation: FileOperation, config?: { signal?: AbortSignal }) => Promise<string> {
  const run = operator(target);
  return async (operation, config) => (await run(operation, config?.signal)).output;
}
