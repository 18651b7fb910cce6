import { setTimeout as sleep } from "node:timers/promises";

export const V4a = async ({ directory }) => {
  /** The files that the model has read or written. v4a quotes no others. */
  const seen = new Set();
  /** By the ID of each edit that is running, the function that marks its end. */
  const endings = new Map();
  let lastEdit = Promise.resolve();

  /** opencode runs the calls of a turn at the same time, but an edit may build on the one before. */
  function takeTurn(callID) {
    const earlier = lastEdit;
    lastEdit = new Promise((end) => endings.set(callID, end));
    return Promise.race([earlier, sleep(10_000, undefined, { ref: false })]);
  }

  function endTurn(callID) {
    endings.get(callID)?.();
    endings.delete(callID);
  }

  return {
    "tool.execute.before": async ({ tool, callID }, { args }) => {
      if (!["edit", "write", "apply_patch"].includes(tool)) return;
      await takeTurn(callID);
      const answer = await ask({ tool, arguments: args, directory, seen: [...seen] });
      if (answer.refusal) {
        endTurn(callID);
        throw new Error(answer.refusal);
      }
      Object.assign(args, answer.arguments);
    },
    // opencode calls this only after a tool has succeeded.
    "tool.execute.after": async ({ tool, callID, args }) => {
      if (tool === "read" || tool === "write") seen.add(args.filePath);
      endTurn(callID);
    },
    event: async ({ event }) => {
      const part = event.properties?.part;
      if (part?.state?.status === "error") endTurn(part.callID);
    },
  };
};
