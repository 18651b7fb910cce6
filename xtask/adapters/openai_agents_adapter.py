"""Runs `apply_diff` of the `openai-agents` package as a command, with the patch on stdin.

`apply_diff` turns one text and its hunks into another text. The envelope and the files are its
caller's business, so this adapter does the least that Updates need.
"""

import re
import runpy
import sys
import traceback
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path

REFUSED = 1
CRASHED = 70
UPDATE = re.compile(
    r"^\*\*\* Update File: ([^\n]+)\n(.*?)(?=^\*\*\* (?:Update File: |End Patch))",
    re.MULTILINE | re.DOTALL,
)


def load_apply_diff() -> Callable[[str, str], str]:
    """Loads the one module, because importing the whole package takes a second."""
    module = distribution("openai-agents").locate_file("agents/apply_diff.py")
    apply_diff: Callable[[str, str], str] = runpy.run_path(str(module))["apply_diff"]
    return apply_diff


def main() -> int:
    try:
        apply_diff = load_apply_diff()
        for name, hunks in UPDATE.findall(sys.stdin.buffer.read().decode()):
            path = Path(name)
            path.write_bytes(apply_diff(path.read_bytes().decode(), hunks).encode())
    except ValueError as refusal:
        print(refusal, file=sys.stderr)
        return REFUSED
    except Exception:  # noqa: BLE001
        # Uncaught, it would exit with 1, which means a refusal.
        traceback.print_exc()
        return CRASHED
    return 0


if __name__ == "__main__":
    sys.exit(main())
