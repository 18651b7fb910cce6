/** Runs one of the native programs in this process's place. */

import { spawn } from "node:child_process";

import { fromPlatformPackage } from "./load/platform.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** 1 would mean that a patch was refused. */
const CANNOT_RUN = 2;

export function run(name: string): void {
  const fail = (error: unknown): void => {
    console.error(`${name}: ${(error as Error).message}`);
    process.exit(CANNOT_RUN);
  };
  try {
    const file = process.platform === "win32" ? `${name}.exe` : name;
    const program = fromPlatformPackage(file, (specifier) => require.resolve(specifier));
    const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
    // The program finishes or undoes its commit on a signal. On Windows it gets Ctrl-C by itself,
    // and `kill` would end it at once.
    for (const signal of SIGNALS) {
      process.on(signal, () => process.platform === "win32" || child.kill(signal));
    }
    child.on("error", fail).on("exit", (code, signal) => {
      process.exitCode = code ?? CANNOT_RUN;
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    });
  } catch (error) {
    fail(error);
  }
}
