"""Edits that are not written as a patch. A session plans and applies them as it does a patch."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import TypeAlias, cast

from . import _protocol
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


@dataclass(frozen=True)
class Create:
    """What :func:`create` makes."""

    path: str
    content: str


@dataclass(frozen=True)
class Insert:
    """What :func:`insert` makes."""

    path: str
    after: int
    text: str


Edit: TypeAlias = Replace | Write | Create | Insert


def replace(
    path: StrPath, old: str, new: str, all: bool = False, *, count: int | None = None
) -> Replace:
    """Replaces the one place where ``old`` occurs, or every one with ``all``.

    With ``count``, it must occur just that often.
    """
    return Replace(os.fspath(path), old, new, all, count)


def write(path: StrPath, content: str) -> Write:
    """Creates a file, or replaces all its text and keeps its format."""
    return Write(os.fspath(path), content)


def create(path: StrPath, content: str) -> Create:
    """As :func:`write`, but it is refused if the file exists."""
    return Create(os.fspath(path), content)


def insert(path: StrPath, after: int, text: str) -> Insert:
    """Inserts whole lines below the line with this number, or for 0 at the top."""
    return Insert(os.fspath(path), after, text)


def edits_data(edits: Edit | Iterable[Edit]) -> list[_protocol.Edit]:
    names = {Replace: "replace", Write: "write", Create: "create", Insert: "insert"}
    each = list(edits) if isinstance(edits, Iterable) else [edits]
    if any(type(edit) not in names for edit in each):
        raise TypeError("give a patch, or what replace, write, create or insert makes, or a list")
    return [cast(_protocol.Edit, {"op": names[type(it)], **asdict(it)}) for it in each]
