"""Parsing a patch, in one piece or while it arrives."""

import json
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple

from . import _native
from ._outcome import Profile, checked


class Line(NamedTuple):
    """A line of a hunk, without its prefix."""

    kind: Literal["context", "removed", "added"]
    text: str


@dataclass(frozen=True)
class Hunk:
    """A run of lines under its ``@@`` headers."""

    headers: tuple[str, ...]
    lines: tuple[Line, ...]
    end_of_file: bool
    old_lacks_newline: bool = False
    """Whether ``\\ No newline at end of file`` follows the last old line."""
    new_lacks_newline: bool = False


@dataclass(frozen=True)
class Add:
    """``*** Add File:``"""

    path: str
    content: str
    executable: bool = False


@dataclass(frozen=True)
class Delete:
    """``*** Delete File:``"""

    path: str
    quoted: tuple[str, ...] | None = None
    """The lines that the file must have, if a unified diff quotes them."""


@dataclass(frozen=True)
class Update:
    """``*** Update File:``"""

    path: str
    move_to: str | None
    hunks: tuple[Hunk, ...]


@dataclass(frozen=True)
class Patch:
    """A whole patch."""

    environment_id: str | None
    operations: tuple[Add | Delete | Update, ...]


class FileProgress(NamedTuple):
    """How many lines one operation has added and removed so far."""

    path: str
    added: int
    removed: int


def _hunk(data: dict[str, Any]) -> Hunk:
    lines = tuple(Line(*line) for line in data["lines"])
    lacks_newline = (data.get(f"{side}_lacks_newline", False) for side in ("old", "new"))
    return Hunk(tuple(data["headers"]), lines, data["end_of_file"], *lacks_newline)


def _operation(data: dict[str, Any]) -> Add | Delete | Update:
    if data["op"] == "update":
        return Update(data["path"], data["move_to"], tuple(map(_hunk, data["hunks"])))
    if data["op"] == "add":
        return Add(data["path"], data["content"], data.get("executable", False))
    return Delete(data["path"], tuple(data["quoted"]) if "quoted" in data else None)


def _patch(text: str) -> Patch:
    data = json.loads(text)
    return Patch(data["environment_id"], tuple(map(_operation, data["operations"])))


def patch_json(patch: Patch) -> str:
    names = {Add: "add", Delete: "delete", Update: "update"}
    operations = [{"op": names[type(each)], **asdict(each)} for each in patch.operations]
    return json.dumps({"environment_id": patch.environment_id, "operations": operations})


def parse(patch: str, profile: Profile = "safe") -> Patch:
    """Parses a patch, and touches no file."""
    return _patch(checked(_native.parse, patch, profile))


class Stream:
    """Parses a patch from pieces of any size. Errors wait for :meth:`finish`."""

    def __init__(self, profile: Profile = "safe") -> None:
        self._stream = _native.Stream(profile)

    def push(self, piece: str) -> list[Add | Delete | Update]:
        """Takes the next piece, and returns the operations that it completed."""
        completed = self._stream.push(piece)
        return list(_patch(completed).operations) if completed else []

    @property
    def progress(self) -> list[FileProgress]:
        """The operations so far. The last may still grow."""
        return [FileProgress(*file) for file in self._stream.progress()]

    def finish(self) -> Patch:
        """Ends the text. The result is that of :func:`parse` on all the pieces together."""
        return _patch(checked(self._stream.finish))
