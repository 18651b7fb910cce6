/** Runs cases in a worker, so that a large one never holds up typing. */

import type { Case } from "../state/case.js";
import type { Results } from "./result.js";

/** `worker.ts`, bundled. `scripts/playground.ts` defines it. */
declare const WORKER_SCRIPT: string;

const SCRIPT_URL = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Engine {
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();

  /** Gives `undefined` if the case is no longer wanted when its turn comes. */
  run(entered: Case, isWanted: () => boolean): Promise<Results | undefined> {
    const results = this.last.then(() => (isWanted() ? this.ask(entered) : undefined));
    this.last = results.catch(() => {
      // A trap may have left the module's memory in any state.
      this.worker?.terminate();
      this.worker = undefined;
    });
    return results;
  }

  private ask(entered: Case): Promise<Results> {
    const worker = (this.worker ??= new Worker(SCRIPT_URL));
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<Results | string>): void =>
        typeof data === "string" ? reject(new Error(data)) : resolve(data);
      worker.onerror = ({ message }): void => reject(new Error(message || "no worker started"));
      worker.postMessage(entered);
    });
  }
}
