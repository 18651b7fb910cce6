"""Results and errors. Their fields are those of ``v4a apply --json``."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from typing import Any, AnyStr, Generic, Literal, ParamSpec, TypeAlias, TypeVar

from . import _native

Profile: TypeAlias = Literal["safe", "codex"]
StrPath: TypeAlias = str | PathLike[str]

_P = ParamSpec("_P")
_T = TypeVar("_T")


@dataclass(frozen=True)
class Placement:
    """Where a hunk went: its first line in the old file, and how loosely it matched."""

    line: int
    tier: str
    choice: tuple[str, int] = field(default=("", 0), compare=False)
    """The name by which `Plan.only` takes this hunk."""


@dataclass(frozen=True)
class File:
    """One operation."""

    op: Literal["add", "update", "delete"]
    path: str
    move_to: str | None
    unchanged: bool
    hunks: tuple[Placement, ...]


@dataclass(frozen=True)
class Note:
    """A repair that was made to the edit, such as re-indenting."""

    code: str
    message: str
    path: str | None
    hunk: int | None


@dataclass(frozen=True)
class FileLine:
    """A line of a file."""

    number: int
    text: str


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong with a patch."""

    code: str
    message: str
    path: str | None
    hunk: int | None
    line: int | None
    candidates: tuple[int, ...]
    expected: str | None
    found: FileLine | None
    nearest: tuple[FileLine, ...]


def _file(data: dict[str, Any]) -> File:
    hunks = (Placement(it["line"], it["tier"], tuple(it["choice"])) for it in data["hunks"])
    return replace(File(**data), hunks=tuple(hunks))


def _problem(data: dict[str, Any]) -> Problem:
    return replace(
        Problem(**data),
        candidates=tuple(data["candidates"]),
        found=data["found"] and FileLine(**data["found"]),
        nearest=tuple(FileLine(**line) for line in data["nearest"]),
    )


class _Outcome:
    """Decodes on first use: most callers only pass the message on, or ignore it."""

    _json: str

    @cached_property
    def _data(self) -> dict[str, Any]:
        return self.to_dict()

    def to_dict(self) -> dict[str, Any]:
        """Everything, as ``v4a apply --json`` prints it."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    @property
    def message(self) -> str:
        """The text for the model."""
        return str(self._data["message"])

    @property
    def committed(self) -> tuple[File, ...]:
        """The changes that were made."""
        return tuple(map(_file, self._data["committed"]))

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.message!r})"


class Result(_Outcome):
    """A patch that was applied or, in a dry run, would be."""

    def __init__(self, outcome: str, diff: bytes | None = None) -> None:
        self._json = outcome
        #: The change in git's format, if it was asked for.
        self.diff = diff

    @property
    def files(self) -> tuple[File, ...]:
        """What each operation does."""
        return tuple(map(_file, self._data["files"]))

    @property
    def notes(self) -> tuple[Note, ...]:
        """The repairs that were made to the edit."""
        return tuple(Note(**note) for note in self._data["notes"])


class MemoryResult(Result, Generic[AnyStr]):
    """A patch that was applied in memory."""

    def __init__(self, outcome: str, contents: dict[str, AnyStr]) -> None:
        super().__init__(outcome)
        #: All files afterwards.
        self.contents: dict[str, AnyStr] = contents


class PatchError(_Outcome, ValueError):
    """A patch that was refused. ``str(error)`` is the text for the model."""

    def __init__(self, outcome: str) -> None:
        super().__init__(outcome)
        self._json = outcome

    @property
    def problems(self) -> tuple[Problem, ...]:
        """Everything that is wrong; never empty."""
        return tuple(map(_problem, self._data["errors"]))

    @property
    def exact(self) -> bool:
        """False if a file is in an unknown state; else ``committed`` is all that changed."""
        return bool(self._data["exact"])

    @property
    def code(self) -> str:
        """The stable name of the first problem."""
        return self.problems[0].code


def checked(function: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """Calls into the native module, and raises its refusal as a :class:`PatchError`."""
    try:
        return function(*args, **kwargs)
    except _native.Refused as refusal:
        raise PatchError(refusal.args[0]) from None
