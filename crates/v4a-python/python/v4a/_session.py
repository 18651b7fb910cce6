"""Plan, approve, commit, undo: on disk, or on any host."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from . import _native
from ._jobs import Approver, Finished, Host, HostedRun, call_json, run
from ._native import Cancel
from ._outcome import Profile, Result, StrPath, checked
from ._plan import Plan, native_of, plan_of
from ._syntax import Patch, patch_json

HISTORY_BYTES = 64 << 20


def _patch_job(
    core: _native.Core, patch: str | Patch, workdir: StrPath, dry_run: bool, cancel: Cancel | None
) -> _native.Job:
    if isinstance(patch, Patch):
        return core.patch(patch_json(patch), True, workdir, dry_run, cancel)
    return core.patch(patch, False, workdir, dry_run, cancel)


def _result(finished: Finished) -> Result:
    outcome, report = finished
    return Result(outcome, report.diff())


def reply_of(finished: Finished) -> dict[str, Any] | None:
    return dict(json.loads(finished[0])) if finished[0] else None


class Session:
    """Patches the directory ``root``, and remembers its commits. Any thread may use it.

    A plan is committed only if ``approve`` returns ``True`` for it. ``environments`` maps each
    ``*** Environment ID:`` to its root. Up to 1,000 commits can be undone, while their files' old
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
    ) -> None:
        settings = (profile, overwrite, encoding, sync)
        core = checked(_native.Core.on_disk, root, dict(environments or {}), settings)
        self._core = core.configured(approve is not None, history_bytes)
        self._approve = approve

    def plan(
        self, patch: str | Patch, *, workdir: StrPath = "", cancel: Cancel | None = None
    ) -> Plan:
        """Works out what a patch would do, and writes nothing."""
        return plan_of(self._run(_patch_job(self._core, patch, workdir, True, cancel))[1])

    def commit(self, plan: Plan, *, cancel: Cancel | None = None) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(self._run(self._core.commit(native_of(plan), cancel)))

    def apply(
        self, patch: str | Patch, *, workdir: StrPath = "", cancel: Cancel | None = None
    ) -> Result:
        """Plans and commits a patch."""
        return _result(self._run(_patch_job(self._core, patch, workdir, False, cancel)))

    def undo(self, *, cancel: Cancel | None = None) -> Result:
        """Undoes the last commit, or refuses it whole if any of its files has changed since."""
        return _result(self._run(self._core.undo(cancel)))

    def diff(self) -> bytes:
        """The net difference of all commits under the root, in git's format."""
        return self._core.diff()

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
    host's directory; without it, absolute paths are refused.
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
    ) -> None:
        import asyncio  # It is slow to import, and only this class needs it.

        if root is not None and not (os.path.isabs(root) or os.fspath(root).startswith("/")):
            raise ValueError(f"root must be an absolute path, not {root!r}")
        core = _native.Core.on_host(root, (profile, overwrite, encoding, False))
        self._core = core.configured(approve is not None, history_bytes)
        self._host, self._approve = host, approve
        # A call that writes keeps its place while it awaits approval; only plans go ahead of it.
        self._turn, self._writer = asyncio.Lock(), asyncio.Lock()

    async def plan(self, patch: str | Patch, *, workdir: StrPath = "") -> Plan:
        """Works out what a patch would do, and writes nothing. Its paths are relative."""
        job = _patch_job(self._core, patch, workdir, True, None)
        return plan_of((await HostedRun(job, self._host).finish(self._turn, None))[1])

    async def commit(self, plan: Plan) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(await self._run(self._core.commit(native_of(plan), None)))

    async def apply(self, patch: str | Patch, *, workdir: StrPath = "") -> Result:
        """Plans and commits a patch."""
        return _result(await self._run(_patch_job(self._core, patch, workdir, False, None)))

    async def undo(self) -> Result:
        """Undoes the last commit, or refuses it whole if any of its files has changed since."""
        return _result(await self._run(self._core.undo(None)))

    def diff(self) -> bytes:
        """The net difference of all commits, in git's format. It needs no host, so no ``await``."""
        return self._core.diff()

    async def handle(self, call: object) -> dict[str, Any]:
        """Answers a tool call, given as a dict or an SDK's object. A refusal is a reply too."""
        return reply_of(await self._run(self._core.call(call_json(call), None))) or {}

    async def handle_argv(self, call_id: str, argv: Sequence[str]) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        return reply_of(await self._run(self._core.command(call_id, list(argv), None)))

    async def _run(self, job: _native.Job) -> Finished:
        async with self._writer if self._approve else nullcontext():
            return await HostedRun(job, self._host).finish(self._turn, self._approve)
