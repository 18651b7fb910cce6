export const V4a = async ({ directory }) => {
  /** The files that the model has read or written. v4a quotes no others. */
  const seen = new Set();
  return {
    "tool.execute.before": async ({ tool }, { args }) => {
      if (!["edit", "write", "apply_patch"].includes(tool)) return;
      const answer = await ask({ tool, arguments: args, directory, seen: [...seen] });
      if (answer.refusal) throw new Error(answer.refusal);
      Object.assign(args, answer.arguments);
    },
    // opencode calls this only after a tool has succeeded.
    "tool.execute.after": async ({ tool, args }) => {
      if (tool === "read" || tool === "write") seen.add(args.filePath);
    },
  };
};
