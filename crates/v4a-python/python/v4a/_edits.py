"""Edits that are not written as a patch. A session plans and applies them as it does a patch."""

import json
import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TypeAlias

from ._outcome import StrPath


@dataclass(frozen=True)
class Replace:
    """What :func:`replace` makes."""

    path: str
    old: str
    new: str
    all: bool = False
    count: int | None = None


@dataclass(frozen=True)
class Write:
    """What :func:`write` makes."""

    path: str
    content: str


Edit: TypeAlias = Replace | Write


def replace(
    path: StrPath, old: str, new: str, all: bool = False, *, count: int | None = None
) -> Replace:
    """Replaces the one place where ``old`` stands, or every one with ``all``.

    With ``count``, it must stand just that often.
    """
    return Replace(os.fspath(path), old, new, all, count)


def write(path: StrPath, content: str) -> Write:
    """Creates a file, or replaces all its text and keeps its format."""
    return Write(os.fspath(path), content)


def edits_json(edits: Edit | Iterable[Edit]) -> str:
    names = {Replace: "replace", Write: "write"}
    each = list(edits) if isinstance(edits, Iterable) else [edits]
    if any(type(edit) not in names for edit in each):
        raise TypeError("give a patch, what replace or write makes, or a list of those two")
    return json.dumps({"operations": [{"op": names[type(it)], **asdict(it)} for it in each]})
