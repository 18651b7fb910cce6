/** `safe` never guesses and never applies half a patch. `codex` does what Codex does. */
export type Profile = "safe" | "codex";

export interface ProfileOption {
  /** `"safe"` by default. */
  profile?: Profile | undefined;
}

export interface ApplyOptions extends ProfileOption {
  /** Lets Add and Move replace a file. */
  overwrite?: boolean | undefined;
  /** The encoding of files that are not UTF-8, such as `"shift_jis"`. */
  encoding?: string | undefined;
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
    historyBytes?: number | undefined;
    approve?: unknown;
    deny?: readonly string[] | undefined;
    guardReads?: boolean | undefined;
    concurrency?: number | undefined;
  },
): object {
  const { profile = "safe", overwrite = false, encoding, sync = false, historyBytes } = options;
  // JSON has no infinity.
  const bytes = historyBytes === Infinity ? Number.MAX_SAFE_INTEGER : historyBytes;
  const asksApproval = (options.approve ?? null) !== null;
  const { deny = [], guardReads = false, concurrency = 1 } = options;
  const limits = { historyBytes: bytes, concurrency };
  return { profile, overwrite, encoding, sync, asksApproval, deny, guardReads, ...limits };
}
