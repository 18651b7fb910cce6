"""An approver that rejects an edit if it brings a new syntax error into a Python file.

A file that was broken before can still be edited, and so be mended step by step.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import tree_sitter_python
from tree_sitter import Language, Node, Parser

import v4a

PYTHON = Language(tree_sitter_python.language())


class SyntaxCheck:
    def __init__(self, root: Path) -> None:
        self._root = root

    def __call__(self, plan: v4a.Plan) -> bool | v4a.Rejection:
        for file in plan.files:
            path, old = file.move_to or file.path, self._root / file.path
            content = plan.content(path)
            if content is None or not path.endswith(".py"):
                continue
            # An error is known by the text of its line, since its number may have changed.
            known = Counter(text for _, text in _errors(old.read_bytes() if old.is_file() else b""))
            for number, text in _errors(content):
                known[text] -= 1
                if known[text] < 0:
                    return v4a.Rejection(f"{path}:{number}: this would be a syntax error: {text}")
        return True


def _errors(source: bytes) -> Iterator[tuple[int, str]]:
    lines = source.decode(errors="replace").split("\n")
    pending: list[Node] = [Parser(PYTHON).parse(source).root_node]
    while pending:
        node = pending.pop()
        if node.is_error or node.is_missing:
            yield node.start_point.row + 1, lines[node.start_point.row].strip()
        pending.extend(child for child in reversed(node.children) if child.has_error)
