"""What a patch would do."""

import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from . import _native
from ._outcome import File, Note, Result, StrPath, checked
from ._output import Output
from ._protocol import PlanRequest, TextEdit

#: A file, or a file and the number of one of its hunks, from 1.
Choice: TypeAlias = StrPath | tuple[StrPath, int]


@dataclass(frozen=True)
class FileEdits:
    """What a plan does to one file. A new one has no ``old_path``, a deleted one no ``new_path``."""

    old_path: Path | None
    new_path: Path | None
    edits: list[TextEdit]


@dataclass(frozen=True)
class LineChange:
    """Some lines of a file and those that take their place, without endings. Lines count from 1."""

    old_start: int
    removed: list[str]
    new_start: int
    added: list[str]


@dataclass(frozen=True)
class FileChange:
    """A file's decoded text before and after a commit. A side is ``None`` if there is no file."""

    old_path: Path | None
    new_path: Path | None
    before: str | None
    after: str | None
    lines: list[LineChange]


class _Summary(NamedTuple):
    paths: tuple[Path, ...]
    result: Result
    call_id: str | None


class Plan:
    """Every path that a commit would touch, and the change in git's format.

    Only a session makes plans. A pickled one can still be read, but not narrowed or committed.
    """

    def __init__(self, native: _native.Plan | None) -> None:
        self._native = native

    @cached_property
    def _summary(self) -> _Summary:
        """It is made on first use, since a reviewer may amend thousands of files one by one."""
        output = self._ask("summary")
        response = json.loads(output.text)
        result = Result(json.dumps(response["outcome"]), output.data)
        return _Summary(tuple(native_of(self).paths()), result, response["call_id"])

    @property
    def paths(self) -> tuple[Path, ...]:
        """Every path that a commit would touch: absolute on disk, relative on a host."""
        return self._summary.paths

    @property
    def diff(self) -> bytes:
        """The change in git's format."""
        return self._summary.result.diff or b""

    @property
    def call_id(self) -> str | None:
        """The ID of the tool call that asked for it, if one did."""
        return self._summary.call_id

    @property
    def files(self) -> tuple[File, ...]:
        """What each operation does."""
        return self._summary.result.files

    @property
    def notes(self) -> tuple[Note, ...]:
        """The repairs that were made to the edit."""
        return self._summary.result.notes

    @property
    def message(self) -> str:
        """The summary of a dry run."""
        return self._summary.result.message

    def only(self, choices: Iterable[Choice] | Mapping[str, Iterable[int]]) -> "Plan":
        """The plan of some files and hunks: ``["a.py", ("b.py", 2)]``, or ``{"b.py": [1, 3]}``.

        Each hunk of ``files`` has its name as ``choice``. The model is told what was left out.
        """
        if isinstance(choices, str):
            raise TypeError("give a list of paths, not one path")
        if isinstance(choices, Mapping):
            choices = [(path, hunk) for path, hunks in choices.items() for hunk in hunks]
        return Plan(self._ask({"only": list(choices)}).plan)

    def content(self, path: StrPath) -> bytes | None:
        """The bytes that a commit would leave in a file of the plan; ``None`` if it goes."""
        output = self._ask({"content": os.fspath(path)})
        return output.data if output.field("exists") else None

    def amend(self, path: StrPath, content: bytes | str) -> "Plan":
        """The plan that writes this to one of its files instead.

        Text keeps the file's encoding, BOM and line endings; bytes are written as they are. The
        model is shown how the result differs from what it asked for.
        """
        if isinstance(content, str):
            return Plan(self._ask({"amend_text": {"path": os.fspath(path), "text": content}}).plan)
        return Plan(self._ask({"amend_bytes": os.fspath(path)}, bytes(memoryview(content))).plan)

    def with_note(self, note: str) -> "Plan":
        """The same plan, with a note for the model."""
        return Plan(self._ask({"with_note": note}).plan)

    def text_edits(self) -> list[FileEdits]:
        """The edits that take each file's text to what a commit would write, as LSP has them."""
        files = self._ask("text_edits").field("files")
        return [FileEdits(*_paths_of(file), file["edits"]) for file in files]

    def file_changes(self) -> list[FileChange]:
        """Each file's text before and after, and its changed lines."""
        return [_file_change(file) for file in self._ask("file_changes").field("files")]

    def _ask(self, request: PlanRequest, data: bytes = b"") -> Output:
        text = json.dumps(request, default=os.fspath, ensure_ascii=False)
        return Output(*checked(native_of(self).ask, text, data))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and (self.paths, self.diff) == (other.paths, other.diff)

    def __hash__(self) -> int:
        return hash((self.paths, self.diff))

    def __repr__(self) -> str:
        return f"Plan(paths={self.paths!r}, diff={self.diff!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {"_native": None, "_summary": self._summary}

    def __copy__(self) -> "Plan":
        return self

    def __deepcopy__(self, memo: object) -> "Plan":
        return self


@dataclass(frozen=True)
class Rejection:
    """An approver's refusal of a plan. The model is told the reason."""

    reason: str


def _paths_of(file: dict[str, Any]) -> tuple[Path | None, Path | None]:
    old, new = file["old_path"], file["new_path"]
    return old and Path(old), new and Path(new)


def _file_change(file: dict[str, Any]) -> FileChange:
    lines = [LineChange(**change) for change in file["lines"]]
    return FileChange(*_paths_of(file), file["before"], file["after"], lines)


def native_of(plan: Plan) -> _native.Plan:
    if plan._native is None:
        raise ValueError(
            "this plan was not made by a session in this process; plan the patch again"
        )
    return plan._native
