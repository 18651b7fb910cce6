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

/** @internal */
export function settings(
  options: ApplyOptions & {
    sync?: boolean | undefined;
    historyBytes?: number | undefined;
    approve?: unknown;
  },
): object {
  const { profile = "safe", overwrite = false, encoding, sync = false, historyBytes } = options;
  // JSON has no infinity.
  const bytes = historyBytes === Infinity ? Number.MAX_SAFE_INTEGER : historyBytes;
  const asksApproval = options.approve !== undefined;
  return { profile, overwrite, encoding, sync, historyBytes: bytes, asksApproval };
}
