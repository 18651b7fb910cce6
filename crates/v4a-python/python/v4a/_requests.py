"""The requests that both kinds of session make, and the settings that they are opened with."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NewType, TypeAlias

from . import _native, _protocol
from ._edits import Edit, edits_data
from ._jobs import Approver, call_json
from ._outcome import StrPath
from ._plan import Plan, Rejection, native_of
from ._syntax import Patch, patch_data

#: A moment in a session's history.
Checkpoint = NewType("Checkpoint", int)
#: A patch, or edits such as ``replace`` and ``write`` make, alone or several as one commit.
Edits: TypeAlias = str | Patch | Edit | Iterable[Edit]
#: The first and the last line, counted from 1. A last line of -1 means the end of the file.
Lines: TypeAlias = tuple[int, int]
#: The label of one encoding, or a label for each pattern of paths.
Encodings: TypeAlias = str | Mapping[str, str]


@dataclass(frozen=True)
class Order:
    """A task, and the plan or the JSON of the tool call that it is about."""

    task: _protocol.Task
    plan: _native.Plan | None = None
    call_id: str | None = None
    call: bytes = b""

    def start(
        self, core: _native.Core, approve: Approver | None, cancel: _native.Cancel | None
    ) -> _native.Job:
        job = _protocol.JobRequest(task=self.task, call_id=self.call_id, review=approve is not None)
        return core.start(json.dumps(job, ensure_ascii=False), self.call, self.plan, cancel)


def plan(patch: Edits, workdir: StrPath, call_id: str | None) -> Order:
    request = _protocol.PlanSessionRequest(
        type="v4a.plan", edit=_edit_input(patch), workdir=os.fspath(workdir)
    )
    return Order({"request": request}, call_id=call_id)


def apply(patch: Edits, workdir: StrPath, call_id: str | None) -> Order:
    request = _protocol.ApplySessionRequest(
        type="v4a.apply", edit=_edit_input(patch), workdir=os.fspath(workdir)
    )
    return Order({"request": request}, call_id=call_id)


def commit(plan: Plan | Rejection) -> Order:
    if isinstance(plan, Rejection):
        return Order({"request": {"type": "v4a.commit", "reject": plan.reason}})
    return Order({"request": {"type": "v4a.commit"}}, native_of(plan))


def undo(to: Checkpoint | None, merge: bool) -> Order:
    return Order({"request": {"type": "v4a.undo", "to": to, "merge": merge}})


def view(path: StrPath, lines: Lines | None, max_characters: int | None, workdir: StrPath) -> Order:
    request = _protocol.ViewSessionRequest(
        type="v4a.view",
        path=os.fspath(path),
        lines=lines,
        max_characters=max_characters,
        workdir=os.fspath(workdir),
    )
    return Order({"request": request})


def mark_read(path: StrPath, lines: Lines | None, workdir: StrPath) -> Order:
    request = _protocol.MarkReadSessionRequest(
        type="v4a.mark_read", path=os.fspath(path), lines=lines, workdir=os.fspath(workdir)
    )
    return Order({"request": request})


def checkpoint() -> Order:
    return Order({"request": {"type": "v4a.checkpoint"}})


def diff(since: Checkpoint | None) -> Order:
    return Order({"request": {"type": "v4a.diff", "since": since}})


def call(call: object, call_id: str | None) -> Order:
    return Order("call", call_id=call_id, call=call_json(call).encode())


def command(call_id: str, argv: Sequence[str]) -> Order:
    return Order({"argv": list(argv)}, call_id=call_id)


def _edit_input(patch: Edits) -> _protocol.EditInput:
    if isinstance(patch, str):
        return {"patch": patch}
    if isinstance(patch, Patch):
        return patch_data(patch)
    return {"edits": edits_data(patch)}


def patterns(deny: Iterable[StrPath]) -> list[str]:
    if isinstance(deny, str):
        raise TypeError("deny takes a list of patterns, not one")
    return [os.fspath(pattern) for pattern in deny]


def encodings(encoding: Encodings | None) -> list[tuple[str, str]]:
    if isinstance(encoding, str):
        return [("*", encoding)]
    return list((encoding or {}).items())
