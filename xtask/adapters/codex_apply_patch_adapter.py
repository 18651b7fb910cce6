"""Runs the `codex-apply-patch` package as a command: the patch on stdin, the files in the cwd."""

import sys
import traceback

import codex_apply_patch  # type: ignore[import-not-found, import-untyped, unused-ignore]

REFUSED = 1
CRASHED = 70


def main() -> int:
    try:
        summary = codex_apply_patch.apply_patch(sys.stdin.buffer.read().decode())
    except (RuntimeError, UnicodeDecodeError) as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    except BaseException:  # noqa: BLE001
        # A Rust panic arrives as a BaseException. Uncaught, it would exit with 1: a refusal.
        traceback.print_exc()
        return CRASHED
    # Only a parse error raises. Any other failure returns an empty summary.
    return 0 if summary else REFUSED


if __name__ == "__main__":
    sys.exit(main())
