/** The files that the model has read or written. v4a quotes no others. */
const seen = new Set();

/** v4a's answer to a call. It is empty if the call may pass, or if v4a is missing, slow or broken. */
async function ask($, call) {
  try {
    // Claude Code refuses to edit a file that it denies, and that refusal says nothing of its text.
    const reading = await $.tool.check({ tool: "Read", input: { file_path: call.file_path } });
    if (reading.decision === "deny") return {};
    const stdin = JSON.stringify({
      tool: call.tool,
      arguments: call,
      directory: await $.session.cwd(),
      sessionDirectory: await $.session.root(),
      seen: [...seen],
    });
    const { exitCode, stdout } = await $.process.run(COMMAND, { stdin, timeoutMs: 10_000 });
    return exitCode === 0 ? (JSON.parse(stdout) ?? {}) : {};
  } catch {
    return {};
  }
}

async function passOn($, call, next) {
  const answer = call.tool === "Read" ? {} : await ask($, call);
  if (answer.refusal) return { deny: answer.refusal };
  const result = await next(answer.arguments ?? call);
  if (call.tool !== "Edit" && !result.deny && !result.isError) seen.add(call.file_path);
  return result;
}

export function register(on) {
  on("tool.call", { tool: "Read" }, passOn);
  on("tool.call", { tool: "Edit" }, passOn);
  on("tool.call", { tool: "Write" }, passOn);
}
