/** Answers each case with its results, or with the words of an exception. */

import type { Case } from "../state/case.js";
import { rehearse } from "./rehearse.js";

addEventListener("message", ({ data }: MessageEvent<Case>) => {
  try {
    postMessage({ safe: rehearse(data, "safe"), codex: rehearse(data, "codex") });
  } catch (error) {
    postMessage(String(error));
  }
});
