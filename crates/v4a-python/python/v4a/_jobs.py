"""Runs native jobs. A job holds all the rules, and says what it needs: this only fetches that."""

import base64
import inspect
import json
import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, is_dataclass
from enum import Enum
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _native
from ._outcome import PatchError, checked
from ._output import Output
from ._plan import Plan, Rejection, native_of

if TYPE_CHECKING:
    import asyncio

Verdict: TypeAlias = bool | Plan | Rejection
Approver: TypeAlias = Callable[[Plan], Verdict | Awaitable[Verdict]]
_Answer: TypeAlias = tuple[str, bytes | _native.Plan | None]

_log = logging.getLogger("v4a")


class Host(Protocol):
    """Reads and writes whole files. Paths are relative, with ``/`` between names and no ``..``.

    When a call ends, even by an exception or cancellation, its work must have ended too.
    """

    async def read(self, path: str, /) -> bytes | None:
        """A file's bytes, or ``None``. For a directory, raise ``IsADirectoryError`` if you can."""

    async def write(self, path: str, data: bytes, /) -> object:
        """Creates or replaces a file, and creates the directories above it."""

    async def remove(self, path: str, /) -> object:
        """Removes a file."""


def call_json(call: object) -> str:
    """A call as JSON, from a mapping or an SDK's object."""
    return json.dumps(call, default=_plain)


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    # Gemini's `thought_signature` is bytes, which its API writes as base64.
    if isinstance(value, bytes | bytearray):
        return base64.b64encode(value).decode()
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "model_dump"):
        return value.model_dump(by_alias=True, warnings=False)
    if is_dataclass(value) and not isinstance(value, type):
        return asdict(value)
    return vars(value)


def _step(job: _native.Job, answers: list[_Answer]) -> list[Output]:
    return [Output(*stepped) for stepped in checked(job.step, answers)]


def run(job: _native.Job, approve: Approver | None) -> Output:
    """Runs a job on disk, which needs nothing but approval."""
    [output] = _step(job, [])
    while output.kind == "approve":
        [output] = _step(job, [_ask(approve, Plan(output.plan))])
    return output


def _ask(approve: Approver | None, plan: Plan) -> _Answer:
    try:
        verdict = approve is not None and approve(plan)
        if not inspect.isawaitable(verdict):
            return _verdict(verdict)
    except Exception:  # noqa: BLE001
        return _approver_failed()
    import asyncio  # It is slow to import, and most programs that get here have done so.

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(_await_verdict(lambda _: verdict, plan))
    if inspect.iscoroutine(verdict):
        verdict.close()
    raise TypeError(
        "an async approver cannot be awaited by a blocking call inside an event loop: use"
        " AsyncSession, or plan, await the approval yourself, and commit"
    )


async def _await_verdict(approve: Approver | None, plan: Plan) -> _Answer:
    try:
        verdict = approve is not None and approve(plan)
        return _verdict(await verdict if inspect.isawaitable(verdict) else verdict)
    except Exception:  # noqa: BLE001
        return _approver_failed()


def _verdict(verdict: object) -> _Answer:
    if isinstance(verdict, Plan):
        return "approved", native_of(verdict)
    if isinstance(verdict, Rejection):
        return "denied", str(verdict.reason).encode(errors="backslashreplace")
    # NumPy's booleans count too, but no other value that happens to be true.
    if type(verdict).__name__ not in ("bool", "bool_"):
        _log.error("the approver returned %r, not True or False, a plan or a Rejection", verdict)
        return "denied", None
    return "approved" if verdict else "denied", None


def _approver_failed() -> _Answer:
    """An approver that raises has not approved. The call still gets its reply."""
    _log.exception("the approver failed; the edit is refused")
    return "denied", None


class HostedRun:
    """One job on a host."""

    def __init__(self, job: _native.Job, host: Host) -> None:
        self._job, self._host = job, host
        self._failures: list[Exception] = []
        self._interruption: BaseException | None = None

    async def finish(self, turn: "asyncio.Lock", approve: Approver | None) -> Output:
        """Holds ``turn`` except during approval. If it is cancelled, it rolls back first."""
        answers: list[_Answer] = []
        while True:
            async with turn:
                output = await self._serve(answers)
            if output.kind == "finished":
                return output
            answers = [await _await_verdict(approve, Plan(output.plan))]

    async def _serve(self, answers: list[_Answer]) -> Output:
        try:
            needs = _step(self._job, answers)
            while needs[0].kind not in ("approve", "finished"):
                needs = _step(self._job, await self._meet_all(needs))
        except PatchError as error:
            if self._interruption:
                raise self._interruption from error
            # A host may also have failed harmlessly, to read a directory.
            told = (it for it in self._failures if _describe(it).decode() in error.message)
            raise error from next(told, None)
        if self._interruption:
            raise self._interruption
        return needs[0]

    async def _meet_all(self, needs: list[Output]) -> list[_Answer]:
        """Every call has ended when this does, so that a rollback cannot overtake a write."""
        import asyncio  # It is slow to import, and has been by now.

        if len(needs) == 1:
            return [await self._meet(needs[0])]
        tasks = [asyncio.ensure_future(self._meet(need)) for need in needs]
        while not all(task.done() for task in tasks):
            try:
                await asyncio.wait(tasks)
            except asyncio.CancelledError as interruption:
                self._interrupt(interruption)
                for task in tasks:
                    task.cancel()
        return [("failed", b"cancelled") if it.cancelled() else it.result() for it in tasks]

    def _interrupt(self, interruption: BaseException) -> _Answer:
        """It is raised again after the rollback."""
        self._interruption = self._interruption or interruption
        self._job.cancel()
        return "failed", _describe(interruption)

    async def _meet(self, need: Output) -> _Answer:
        kind, path, data, _ = need
        try:
            call = getattr(self._host, kind)(*((path, data) if kind == "write" else (path,)))
            if not inspect.isawaitable(call):
                return self._interrupt(TypeError(f"the host's {kind} must be async"))
            content = await call
            if kind == "read":
                return "read", None if content is None else bytes(memoryview(content))
        except (FileNotFoundError, NotADirectoryError) as error:
            return "missing", _describe(error)
        except IsADirectoryError as error:
            return "directory", _describe(error)
        except Exception as error:  # noqa: BLE001 - any failure must lead to the rollback
            self._failures.append(error)
            return "failed", _describe(error)
        except GeneratorExit:
            raise
        except BaseException as interruption:  # noqa: BLE001
            return self._interrupt(interruption)
        return "done", None


def _describe(error: BaseException) -> bytes:
    return (str(error) or type(error).__name__).encode(errors="backslashreplace")
