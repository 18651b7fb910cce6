"""Parsing a patch, in one piece or while it arrives."""

import json
from dataclasses import asdict, dataclass, field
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
    ends_in_cr: tuple[bool, ...] | None = field(default=None, compare=False, repr=False)
    """For a hunk that git itself wrote: whether each line has a CR before its line feed."""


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
    literal_paths: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The paths of the operations that git itself wrote. They get no repair."""


class FileProgress(NamedTuple):
    """How many lines one operation has added and removed so far."""

    path: str
    added: int
    removed: int


def _hunk(data: dict[str, Any]) -> Hunk:
    lines = tuple(Line(*line) for line in data["lines"])
    old, new = (data.get(f"{side}_lacks_newline", False) for side in ("old", "new"))
    ends_in_cr = tuple(data["ends_in_cr"]) if "ends_in_cr" in data else None
    return Hunk(tuple(data["headers"]), lines, data["end_of_file"], old, new, ends_in_cr)


def _operation(data: dict[str, Any]) -> Add | Delete | Update:
    if data["op"] == "update":
        return Update(data["path"], data["move_to"], tuple(map(_hunk, data["hunks"])))
    if data["op"] == "add":
        return Add(data["path"], data["content"], data.get("executable", False))
    return Delete(data["path"], tuple(data["quoted"]) if "quoted" in data else None)


def _patch(text: str) -> Patch:
    data = json.loads(text)
    operations = tuple(map(_operation, data["operations"]))
    return Patch(data["environment_id"], operations, tuple(data.get("literal_paths", ())))


def _operations(text: str | None) -> list[Add | Delete | Update]:
    return list(_patch(text).operations) if text else []


def patch_json(patch: Patch) -> str:
    names = {Add: "add", Delete: "delete", Update: "update"}
    operations = [{"op": names[type(each)], **asdict(each)} for each in patch.operations]
    return json.dumps(vars(patch) | {"operations": operations})


def parse(patch: str, profile: Profile = "safe") -> Patch:
    """Parses a patch, and touches no file."""
    return _patch(checked(_native.parse, patch, profile))


class Stream:
    """Parses a patch from pieces of any size. Errors wait for :meth:`finish`."""

    def __init__(self, profile: Profile = "safe") -> None:
        self._stream = _native.Stream(profile)

    def push(self, piece: str) -> list[Add | Delete | Update]:
        """Takes the next piece, and returns the operations that it completed."""
        return _operations(self._stream.push(piece, False))

    def push_json(self, delta: str) -> list[Add | Delete | Update]:
        """As :meth:`push`, for the next piece of a call's JSON arguments."""
        return _operations(self._stream.push(delta, True))

    @property
    def patch(self) -> Patch | None:
        """The operations so far, to plan for a preview. ``None`` until one says enough."""
        so_far = self._stream.patch()
        return _patch(so_far) if so_far else None

    @property
    def progress(self) -> list[FileProgress]:
        """The operations so far. The last may still grow."""
        return [FileProgress(*file) for file in self._stream.progress()]

    def finish(self) -> Patch:
        """Ends the text. The result is that of :func:`parse` on all the pieces together."""
        return _patch(checked(self._stream.finish))
