"""Plan, approve, commit, undo: on disk, or on any host."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from . import _native, _requests
from ._edits import insert
from ._jobs import Approver, Host, HostedRun, run
from ._native import Cancel
from ._outcome import Profile, Result, StrPath, checked
from ._output import Output
from ._plan import Plan, Rejection
from ._protocol import Settings
from ._requests import Checkpoint, Edits, Encodings, Lines, Order

if TYPE_CHECKING:
    import asyncio

HISTORY_BYTES = 64 << 20


def _result(output: Output) -> Result:
    return Result(json.dumps(output.field("outcome")), output.data)


class _History:
    """What a session tells of its commits. None of it reads a file, so none is awaited."""

    _core: _native.Core

    def checkpoint(self) -> Checkpoint:
        """This moment, such as the start of a turn, for ``diff`` and ``undo``."""
        return Checkpoint(self._ask(_requests.checkpoint()).field("checkpoint"))

    def diff(self, *, since: Checkpoint | None = None) -> bytes:
        """The net difference of all commits, or of those ``since``, in git's format."""
        return self._ask(_requests.diff(since)).data

    def _ask(self, order: Order) -> Output:
        return run(order.start(self._core, None, None), None)


class Session(_History):
    """Edits the directory ``root``, and remembers its commits. Any thread may use it.

    ``approve`` gets each plan, and returns ``True``, ``False``, a :class:`Rejection`, or a plan made
    from it. Paths that match ``deny``, in the syntax of ``.gitignore``, are neither read nor written.
    With ``guard_reads``, an edit that quotes nothing needs the model to have seen its file.

    ``roots`` are further directories that absolute paths may reach, and ``environments`` maps each
    ``*** Environment ID:`` to its root. ``encoding`` is a label, or maps patterns of paths to labels.
    Up to 1,000 commits can be undone, while their files' old and new content fits in
    ``history_bytes``; the last one always can.
    """

    def __init__(
        self,
        root: StrPath = ".",
        profile: Profile = "safe",
        *,
        approve: Approver | None = None,
        roots: Iterable[StrPath] = (),
        environments: Mapping[str, StrPath] | None = None,
        overwrite: bool = False,
        encoding: Encodings | None = None,
        sync: bool = False,
        no_sync: bool = False,
        history_bytes: int = HISTORY_BYTES,
        deny: Iterable[StrPath] = (),
        guard_reads: bool = False,
        show_lines: bool = False,
    ) -> None:
        if isinstance(roots, str):
            raise TypeError("roots takes a list of directories, not one")
        settings = Settings(
            profile=profile,
            overwrite=overwrite,
            encodings=_requests.encodings(encoding),
            sync=sync,
            no_sync=no_sync,
            history_bytes=history_bytes,
            deny=_requests.patterns(deny),
            guard_reads=guard_reads,
            show_lines=show_lines,
        )
        self._core = checked(
            _native.Core.on_disk, root, list(roots), dict(environments or {}), json.dumps(settings)
        )
        self._approve = approve

    def plan(
        self,
        patch: Edits,
        *,
        workdir: StrPath = "",
        call_id: str | None = None,
        cancel: Cancel | None = None,
    ) -> Plan:
        """Works out what an edit would do, and writes nothing."""
        return Plan(self._run(_requests.plan(patch, workdir, call_id), cancel).plan)

    def commit(self, plan: Plan | Rejection, *, cancel: Cancel | None = None) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(self._run(_requests.commit(plan), cancel))

    def apply(
        self,
        patch: Edits,
        *,
        workdir: StrPath = "",
        approve: Approver | None = None,
        call_id: str | None = None,
        cancel: Cancel | None = None,
    ) -> Result:
        """Plans and commits an edit. ``approve`` takes the place of the session's for this call."""
        return _result(self._run(_requests.apply(patch, workdir, call_id), cancel, approve))

    def insert(self, path: StrPath, after: int, text: str, *, workdir: StrPath = "") -> Result:
        """Inserts whole lines below the line with this number, or for 0 at the top."""
        return self.apply(insert(path, after, text), workdir=workdir)

    def view(
        self,
        path: StrPath,
        lines: Lines | None = None,
        *,
        max_characters: int | None = None,
        workdir: StrPath = "",
    ) -> str:
        """A file's numbered lines, or a directory's listing. The lines shown count as seen."""
        return str(self._run(_requests.view(path, lines, max_characters, workdir)).field("text"))

    def undo(
        self, *, to: Checkpoint | None = None, merge: bool = False, cancel: Cancel | None = None
    ) -> Result:
        """Undoes the last commit, or all since ``to``. It undoes all or nothing.

        A later edit of the files refuses it, unless ``merge`` can keep that edit.
        """
        return _result(self._run(_requests.undo(to, merge), cancel))

    def mark_read(
        self, path: StrPath, lines: Lines | None = None, *, workdir: StrPath = ""
    ) -> None:
        """Takes note that the model has seen this file as it is now, or these lines of it."""
        self._run(_requests.mark_read(path, lines, workdir))

    def handle(
        self,
        call: object,
        cancel: Cancel | None = None,
        *,
        approve: Approver | None = None,
        call_id: str | None = None,
    ) -> dict[str, Any]:
        """Answers a tool call, given as a dict or an SDK's object. A refusal is a reply too.

        The plan gets ``call_id`` in place of the call's own ID.
        """
        return dict(self._run(_requests.call(call, call_id), cancel, approve).field("message"))

    def handle_argv(
        self, call_id: str, argv: Sequence[str], cancel: Cancel | None = None
    ) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        reply = self._run(_requests.command(call_id, argv), cancel).field("message")
        return None if reply is None else dict(reply)

    def _run(
        self, order: Order, cancel: Cancel | None = None, approve: Approver | None = None
    ) -> Output:
        approve = approve or self._approve
        return run(order.start(self._core, approve, cancel), approve)


class AsyncSession(_History):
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
        encoding: Encodings | None = None,
        history_bytes: int = HISTORY_BYTES,
        deny: Iterable[StrPath] = (),
        guard_reads: bool = False,
        show_lines: bool = False,
        concurrency: int = 1,
    ) -> None:
        settings = Settings(
            profile=profile,
            overwrite=overwrite,
            encodings=_requests.encodings(encoding),
            history_bytes=history_bytes,
            deny=_requests.patterns(deny),
            guard_reads=guard_reads,
            show_lines=show_lines,
            concurrency=concurrency,
        )
        root = None if root is None else os.fspath(root)
        self._core = checked(_native.Core.on_host, root, json.dumps(settings))
        self._host = host
        self._approve = approve
        self._of_loop: tuple[asyncio.AbstractEventLoop, asyncio.Lock, asyncio.Lock] | None = None

    async def plan(
        self, patch: Edits, *, workdir: StrPath = "", call_id: str | None = None
    ) -> Plan:
        """Works out what an edit would do, and writes nothing. Its paths are relative."""
        return Plan((await self._read(_requests.plan(patch, workdir, call_id))).plan)

    async def commit(self, plan: Plan | Rejection) -> Result:
        """Commits a plan, or refuses it whole if any of its files has changed since."""
        return _result(await self._write(_requests.commit(plan)))

    async def apply(
        self,
        patch: Edits,
        *,
        workdir: StrPath = "",
        approve: Approver | None = None,
        call_id: str | None = None,
    ) -> Result:
        """As :meth:`Session.apply`."""
        return _result(await self._write(_requests.apply(patch, workdir, call_id), approve))

    async def insert(
        self, path: StrPath, after: int, text: str, *, workdir: StrPath = ""
    ) -> Result:
        """As :meth:`Session.insert`."""
        return await self.apply(insert(path, after, text), workdir=workdir)

    async def view(
        self,
        path: StrPath,
        lines: Lines | None = None,
        *,
        max_characters: int | None = None,
        workdir: StrPath = "",
    ) -> str:
        """As :meth:`Session.view`, for a file."""
        output = await self._read(_requests.view(path, lines, max_characters, workdir))
        return str(output.field("text"))

    async def undo(self, *, to: Checkpoint | None = None, merge: bool = False) -> Result:
        """As :meth:`Session.undo`."""
        return _result(await self._write(_requests.undo(to, merge)))

    async def mark_read(
        self, path: StrPath, lines: Lines | None = None, *, workdir: StrPath = ""
    ) -> None:
        """As :meth:`Session.mark_read`."""
        await self._read(_requests.mark_read(path, lines, workdir))

    async def handle(
        self, call: object, *, approve: Approver | None = None, call_id: str | None = None
    ) -> dict[str, Any]:
        """As :meth:`Session.handle`."""
        output = await self._write(_requests.call(call, call_id), approve)
        return dict(output.field("message"))

    async def handle_argv(self, call_id: str, argv: Sequence[str]) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        reply = (await self._write(_requests.command(call_id, argv))).field("message")
        return None if reply is None else dict(reply)

    async def _read(self, order: Order) -> Output:
        """It goes ahead of a call that awaits approval, so that the approver can use it."""
        turn, _ = self._locks()
        return await HostedRun(order.start(self._core, None, None), self._host).finish(turn, None)

    async def _write(self, order: Order, approve: Approver | None = None) -> Output:
        """It keeps its place among the calls that write, even while it awaits approval."""
        approve = approve or self._approve
        turn, writer = self._locks()
        job = order.start(self._core, approve, None)
        async with writer:
            return await HostedRun(job, self._host).finish(turn, approve)

    def _locks(self) -> "tuple[asyncio.Lock, asyncio.Lock]":
        """A lock belongs to one event loop, and a session may outlive that."""
        import asyncio  # It is slow to import, and only this class needs it.

        loop = asyncio.get_running_loop()
        if self._of_loop is None or self._of_loop[0] is not loop:
            self._of_loop = (loop, asyncio.Lock(), asyncio.Lock())
        return self._of_loop[1:]
