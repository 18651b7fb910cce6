"""Plan, approve, commit, undo: on disk, or on any host."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any, NewType, TypeAlias

from . import _native
from ._edits import Edit, edits_json
from ._jobs import Approver, Finished, Host, HostedRun, call_json, run
from ._native import Cancel
from ._outcome import Profile, Result, StrPath, checked
from ._plan import Plan, Rejection, native_of, plan_of
from ._syntax import Patch, patch_json

if TYPE_CHECKING:
    import asyncio

#: A moment in a session's history.
Checkpoint = NewType("Checkpoint", int)
#: A patch, or what ``replace`` and ``write`` make, alone or several as one commit.
Edits: TypeAlias = str | Patch | Edit | Iterable[Edit]

HISTORY_BYTES = 64 << 20


def _patch_job(
    core: _native.Core, patch: Edits, workdir: StrPath, dry_run: bool, cancel: Cancel | None
) -> _native.Job:
    if isinstance(patch, str):
        return core.patch(patch, False, workdir, dry_run, cancel)
    parsed = patch_json(patch) if isinstance(patch, Patch) else edits_json(patch)
    return core.patch(parsed, True, workdir, dry_run, cancel)


def _commit_job(core: _native.Core, plan: Plan | Rejection, cancel: Cancel | None) -> _native.Job:
    if isinstance(plan, Rejection):
        return core.reject(plan.reason)
    return core.commit(native_of(plan), cancel)


def patterns(deny: Iterable[str]) -> list[str]:
    if isinstance(deny, str):
        raise TypeError("deny takes a list of patterns, not one")
    return list(deny)


def _result(finished: Finished) -> Result:
    outcome, report = finished
    return Result(outcome, report.diff())


def reply_of(finished: Finished) -> dict[str, Any] | None:
    return dict(json.loads(finished[0])) if finished[0] else None


class Session:
    """Patches the directory ``root``, and remembers its commits. Any thread may use it.

    ``approve`` gets each plan, and returns ``True``, ``False``, a :class:`Rejection`, or a plan made
    from it. Paths that match ``deny``, in the syntax of ``.gitignore``, are neither read nor written.
    With ``guard_reads``, an edit that quotes nothing needs its file to be as it was last seen.

    ``environments`` maps each ``*** Environment ID:`` to its root.
    Up to 1,000 commits can be undone, while their files' old
    and new content fits in ``history_bytes``; the last one always can.
    """

    def __init__(
        self,
        root: StrPath = ".",
        profile: Profile = "safe",
        *,
        approve: Approver | None = None,
        environments: Mapping[str, StrPath] | None = None,
        overwrite: bool = False,
        encoding: str | None = None,
        sync: bool = False,
        history_bytes: int = HISTORY_BYTES,
        deny: Iterable[str] = (),
        guard_reads: bool = False,
    ) -> None:
        settings = (profile, overwrite, encoding, sync, patterns(deny))
        core = checked(_native.Core.on_disk, root, dict(environments or {}), settings)
        self._core = core.configured(approve is not None, history_bytes).guarded(guard_reads, 1)
        self._approve = approve

    def plan(self, patch: Edits, *, workdir: StrPath = "", cancel: Cancel | None = None) -> Plan:
        """Works out what a patch would do, and writes nothing."""
        return plan_of(self._run(_patch_job(self._core, patch, workdir, True, cancel))[1])

    def commit(self, plan: Plan | Rejection, *, cancel: Cancel | None = None) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(self._run(_commit_job(self._core, plan, cancel)))

    def apply(self, patch: Edits, *, workdir: StrPath = "", cancel: Cancel | None = None) -> Result:
        """Plans and commits a patch."""
        return _result(self._run(_patch_job(self._core, patch, workdir, False, cancel)))

    def undo(
        self, *, to: Checkpoint | None = None, merge: bool = False, cancel: Cancel | None = None
    ) -> Result:
        """Undoes the last commit, or all since ``to``. It undoes all or nothing.

        A later edit of the files refuses it, unless ``merge`` can keep that edit.
        """
        return _result(self._run(self._core.undo(to, merge, cancel)))

    def mark_read(self, path: StrPath, *, workdir: StrPath = "") -> None:
        """Takes note that the model has seen this file as it is now."""
        self._run(self._core.mark_read(path, workdir))

    def checkpoint(self) -> Checkpoint:
        """This moment, such as the start of a turn, for ``diff`` and ``undo``."""
        return Checkpoint(self._core.checkpoint())

    def diff(self, *, since: Checkpoint | None = None) -> bytes:
        """The net difference of all commits, or of those ``since``, in git's format."""
        return checked(self._core.diff, since)

    def handle(self, call: object, cancel: Cancel | None = None) -> dict[str, Any]:
        """Answers a tool call, given as a dict or an SDK's object. A refusal is a reply too."""
        return reply_of(self._run(self._core.call(call_json(call), cancel))) or {}

    def handle_argv(
        self, call_id: str, argv: Sequence[str], cancel: Cancel | None = None
    ) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        return reply_of(self._run(self._core.command(call_id, list(argv), cancel)))

    def _run(self, job: _native.Job) -> Finished:
        return run(job, self._approve)


class AsyncSession:
    """As :class:`Session`, for files that ``host`` reads and writes.

    Files are checked by content before the first write. If a write fails or the task is cancelled,
    the earlier ones are rolled back. ``root`` is the absolute path by which patches may name the
    host's directory; without it, absolute paths are refused. Up to ``concurrency`` independent
    calls go to the host together.
    """

    def __init__(
        self,
        host: Host,
        profile: Profile = "safe",
        *,
        approve: Approver | None = None,
        root: StrPath | None = None,
        overwrite: bool = False,
        encoding: str | None = None,
        history_bytes: int = HISTORY_BYTES,
        deny: Iterable[str] = (),
        guard_reads: bool = False,
        concurrency: int = 1,
    ) -> None:
        if concurrency < 1:
            raise ValueError(f"concurrency must be 1 or more, not {concurrency}")
        if root is not None and not (os.path.isabs(root) or os.fspath(root).startswith("/")):
            raise ValueError(f"root must be an absolute path, not {root!r}")
        core = _native.Core.on_host(root, (profile, overwrite, encoding, False, patterns(deny)))
        core = core.configured(approve is not None, history_bytes)
        self._core = core.guarded(guard_reads, concurrency)
        self._host, self._approve = host, approve
        self._of_loop: tuple[asyncio.AbstractEventLoop, asyncio.Lock, asyncio.Lock] | None = None

    async def plan(self, patch: Edits, *, workdir: StrPath = "") -> Plan:
        """Works out what a patch would do, and writes nothing. Its paths are relative."""
        job = _patch_job(self._core, patch, workdir, True, None)
        return plan_of((await HostedRun(job, self._host).finish(self._locks()[0], None))[1])

    async def commit(self, plan: Plan | Rejection) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(await self._run(_commit_job(self._core, plan, None)))

    async def apply(self, patch: Edits, *, workdir: StrPath = "") -> Result:
        """Plans and commits a patch."""
        return _result(await self._run(_patch_job(self._core, patch, workdir, False, None)))

    async def undo(self, *, to: Checkpoint | None = None, merge: bool = False) -> Result:
        """As :meth:`Session.undo`."""
        return _result(await self._run(self._core.undo(to, merge, None)))

    async def mark_read(self, path: StrPath, *, workdir: StrPath = "") -> None:
        """Takes note that the model has seen this file as it is now."""
        await HostedRun(self._core.mark_read(path, workdir), self._host).finish(
            self._locks()[0], None
        )

    def checkpoint(self) -> Checkpoint:
        """This moment, such as the start of a turn, for ``diff`` and ``undo``."""
        return Checkpoint(self._core.checkpoint())

    def diff(self, *, since: Checkpoint | None = None) -> bytes:
        """As :meth:`Session.diff`. It needs no host, so no ``await``."""
        return checked(self._core.diff, since)

    async def handle(self, call: object) -> dict[str, Any]:
        """Answers a tool call, given as a dict or an SDK's object. A refusal is a reply too."""
        return reply_of(await self._run(self._core.call(call_json(call), None))) or {}

    async def handle_argv(self, call_id: str, argv: Sequence[str]) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        return reply_of(await self._run(self._core.command(call_id, list(argv), None)))

    async def _run(self, job: _native.Job) -> Finished:
        turn, writer = self._locks()
        # A call that writes keeps its place while it awaits approval; only plans go ahead of it.
        async with writer if self._approve else nullcontext():
            return await HostedRun(job, self._host).finish(turn, self._approve)

    def _locks(self) -> "tuple[asyncio.Lock, asyncio.Lock]":
        """A lock belongs to one event loop, and a session may outlive that."""
        import asyncio  # It is slow to import, and only this class needs it.

        loop = asyncio.get_running_loop()
        if self._of_loop is None or self._of_loop[0] is not loop:
            self._of_loop = (loop, asyncio.Lock(), asyncio.Lock())
        return self._of_loop[1:]
