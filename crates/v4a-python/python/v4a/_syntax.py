"""Parsing a patch, in one piece or while it arrives."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple, cast

from . import _native, _protocol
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
    literal: bool = field(default=False, compare=False, repr=False)
    """Whether git itself wrote the operation. It then gets no repair."""


@dataclass(frozen=True)
class Delete:
    """``*** Delete File:``"""

    path: str
    quoted: tuple[str, ...] | None = None
    """The lines that the file must have, if a unified diff quotes them."""
    literal: bool = field(default=False, compare=False, repr=False)
    """Whether git itself wrote the operation. It then gets no repair."""


@dataclass(frozen=True)
class Update:
    """``*** Update File:``"""

    path: str
    move_to: str | None
    hunks: tuple[Hunk, ...]
    literal: bool = field(default=False, compare=False, repr=False)
    """Whether git itself wrote the operation. It then gets no repair."""


@dataclass(frozen=True)
class Patch:
    """A whole patch."""

    environment_id: str | None
    operations: tuple[Add | Delete | Update, ...]


class _UnfinishedPatch(Patch):
    """A stream's patch so far. Its operations are made only if they are asked for.

    A harness may ask for it after every line, and to plan it needs only its text.
    """

    def __init__(self, stream: _native.Stream, mark: int) -> None:
        vars(self).update(_stream=stream, _mark=mark)

    _stream: _native.Stream
    _mark: int

    @cached_property
    def _parsed(self) -> Patch:
        return _patch(self._stream.patch_at(self._mark))

    def __getattr__(self, name: str) -> Any:
        if name in ("environment_id", "operations"):
            return getattr(self._parsed, name)
        raise AttributeError(name)

    def __eq__(self, other: object) -> bool:
        return self._parsed == (other._parsed if isinstance(other, _UnfinishedPatch) else other)

    def __hash__(self) -> int:
        return hash(self._parsed)

    def __reduce__(self) -> tuple[Any, ...]:
        return Patch, (self.environment_id, self.operations)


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
    literal = data.get("literal", False)
    if data["op"] == "update":
        return Update(data["path"], data["move_to"], tuple(map(_hunk, data["hunks"])), literal)
    if data["op"] == "add":
        return Add(data["path"], data["content"], data.get("executable", False), literal)
    return Delete(data["path"], tuple(data["quoted"]) if "quoted" in data else None, literal)


def _patch(text: str) -> Patch:
    data = json.loads(text)
    return Patch(data["environment_id"], tuple(map(_operation, data["operations"])))


def _operations(text: str | None) -> list[Add | Delete | Update]:
    return list(_patch(text).operations) if text else []


def patch_data(patch: Patch) -> _protocol.EditInput:
    if isinstance(patch, _UnfinishedPatch):
        return {"unfinished": patch._stream.text_at(patch._mark)}
    names = {Add: "add", Delete: "delete", Update: "update"}
    operations = [{"op": names[type(each)], **asdict(each)} for each in patch.operations]
    parsed = {"environment_id": patch.environment_id, "operations": operations}
    return {"parsed": cast(_protocol.Patch, parsed)}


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
        mark = self._stream.mark()
        return None if mark is None else _UnfinishedPatch(self._stream, mark)

    @property
    def progress(self) -> list[FileProgress]:
        """The operations so far. The last may still grow."""
        return [FileProgress(*file) for file in self._stream.progress()]

    def finish(self) -> Patch:
        """Ends the text. The result is that of :func:`parse` on all the pieces together."""
        return _patch(checked(self._stream.finish))
