import type { Settings } from "./generated/session.js";

/** `safe` never guesses and never applies half a patch. `codex` does what Codex does. */
export type Profile = "safe" | "codex";

export interface ProfileOption {
  /** `"safe"` by default. */
  profile?: Profile | undefined;
}

export interface ApplyOptions extends ProfileOption {
  /** Lets Add and Move replace a file. */
  overwrite?: boolean | undefined;
  /** The encoding of files that are not UTF-8, such as `"latin1"` or `{ "*.bat": "shift_jis" }`. */
  encoding?: string | Readonly<Record<string, string>> | undefined;
}

/**
 * An option that is ignored could be one that was meant to prevent a write.
 * @internal
 */
export function checkOptions(options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null)
    throw new TypeError(`options must be an object, with any of: ${known.join(", ")}`);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown) throw new TypeError(`unknown option ${unknown}; there are: ${known.join(", ")}`);
}

/** @internal */
export function profileOf(options: ProfileOption): Profile {
  checkOptions(options, ["profile"]);
  return options.profile ?? "safe";
}

/** @internal */
export function settings(
  options: ApplyOptions & {
    sync?: boolean | undefined;
    noSync?: boolean | undefined;
    historyBytes?: number | undefined;
    deny?: readonly string[] | undefined;
    guardReads?: boolean | undefined;
    showLines?: boolean | undefined;
    concurrency?: number | undefined;
  },
): Settings {
  const { encoding, historyBytes } = options;
  return {
    profile: options.profile ?? "safe",
    overwrite: options.overwrite ?? false,
    encodings: typeof encoding === "string" ? [["*", encoding]] : Object.entries(encoding ?? {}),
    sync: options.sync ?? false,
    no_sync: options.noSync ?? false,
    deny: (options.deny ?? []) as string[],
    guard_reads: options.guardReads ?? false,
    show_lines: options.showLines ?? false,
    concurrency: options.concurrency ?? null,
    // JSON has no infinity.
    history_bytes: historyBytes === Infinity ? Number.MAX_SAFE_INTEGER : (historyBytes ?? null),
  };
}
