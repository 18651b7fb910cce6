"""What a patch would do."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias, TypedDict

from . import _native
from ._outcome import File, Note, Result, StrPath, checked

#: A file, or a file and the number of one of its hunks, from 1.
Choice: TypeAlias = StrPath | tuple[StrPath, int]


class Position(TypedDict):
    """LSP's ``Position``: both count from 0, and ``character`` in UTF-16 code units."""

    line: int
    character: int


class TextRange(TypedDict):
    """LSP's ``Range``."""

    start: Position
    end: Position


class TextEdit(TypedDict):
    """LSP's ``TextEdit``."""

    range: TextRange
    newText: str


@dataclass(frozen=True)
class FileEdits:
    """What a plan does to one file. A new one has no ``old_path``, a deleted one no ``new_path``."""

    old_path: Path | None
    new_path: Path | None
    edits: list[TextEdit]


@dataclass(frozen=True)
class Plan:
    """Every path that a commit would touch, and the change in git's format.

    A pickled plan can still be read, but not narrowed or committed.
    """

    paths: tuple[Path, ...]
    diff: bytes
    _outcome: str = field(default='{"message":"","files":[],"notes":[]}', repr=False, compare=False)
    _handle: "_Handle | None" = field(default=None, repr=False, compare=False)
    call_id: str | None = field(default=None, repr=False, compare=False)
    """The ID of the tool call that asked for it, if one did."""

    @property
    def files(self) -> tuple[File, ...]:
        """What each operation does."""
        return Result(self._outcome).files

    @property
    def notes(self) -> tuple[Note, ...]:
        """The liberties taken."""
        return Result(self._outcome).notes

    @property
    def message(self) -> str:
        """The summary of a dry run."""
        return Result(self._outcome).message

    def only(self, choices: Iterable[Choice] | Mapping[str, Iterable[int]]) -> "Plan":
        """The plan of some files and hunks: ``["a.py", ("b.py", 2)]``, or ``{"b.py": [1, 3]}``.

        Each hunk of ``files`` has its name as ``choice``. The model is told what was left out.
        """
        if isinstance(choices, str):
            raise TypeError("give a list of paths, not one path")
        if isinstance(choices, Mapping):
            choices = [(path, hunk) for path, hunks in choices.items() for hunk in hunks]
        return plan_of(checked(native_of(self).only, json.dumps(list(choices), default=os.fspath)))

    def content(self, path: StrPath) -> bytes | None:
        """The bytes that a commit would leave in a file of the plan; ``None`` if it goes."""
        return checked(native_of(self).content, path)

    def amend(self, path: StrPath, content: bytes | str) -> "Plan":
        """The plan that writes this to one of its files instead. Text is written as UTF-8.

        The model is shown how it differs from what it asked for.
        """
        data = content.encode() if isinstance(content, str) else bytes(memoryview(content))
        return plan_of(checked(native_of(self).amend, path, data))

    def with_note(self, note: str) -> "Plan":
        """The same plan, with a note for the model."""
        return plan_of(native_of(self).with_note(note))

    def text_edits(self) -> list[FileEdits]:
        """The edits that take each file's text to what a commit would write."""
        files = native_of(self).text_edits()
        return [FileEdits(old, new, json.loads(edits)) for old, new, edits in files]


@dataclass(frozen=True)
class Rejection:
    """An approver's refusal of a plan. The model is told the reason."""

    reason: str


class _Handle:
    """Holds the native plan, which a copy shares and a pickle leaves out."""

    def __init__(self, native: _native.Plan | None = None) -> None:
        self.native = native

    def __reduce__(self) -> tuple[Any, ...]:
        return _Handle, ()

    def __deepcopy__(self, memo: object) -> "_Handle":
        return self


def plan_of(native: _native.Plan) -> Plan:
    paths, diff, outcome, call_id = native.summary()
    return Plan(tuple(paths), diff, outcome, _Handle(native), call_id)


def native_of(plan: Plan) -> _native.Plan:
    if plan._handle is None or plan._handle.native is None:
        raise ValueError(
            "this plan was not made by a session in this process; plan the patch again"
        )
    return plan._handle.native
