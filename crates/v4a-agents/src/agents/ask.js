import { execFile } from "node:child_process";

/** v4a's answer to a call. It is empty if the call may pass, or if v4a is missing, slow or broken. */
function ask(message, [program, ...args] = COMMAND) {
  const limits = { timeout: 10_000, killSignal: "SIGKILL", maxBuffer: Infinity, windowsHide: true };
  const output = new Promise((succeed, fail) => {
    const child = execFile(program, args, limits, (error, stdout) =>
      error ? fail(error) : succeed(stdout),
    );
    child.stdin.on("error", fail);
    child.stdin.end(JSON.stringify(message));
  });
  return output.then((text) => JSON.parse(text) ?? {}).catch(() => ({}));
}
