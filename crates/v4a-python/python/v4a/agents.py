"""Editors for the OpenAI Agents SDK's ``ApplyPatchTool``. Needs the extra ``v4a[agents]``."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from agents.editor import ApplyPatchOperation, ApplyPatchResult

from ._outcome import PatchError, Profile, StrPath
from ._session import AsyncSession, Session

__all__ = ["ApplyPatchEditor", "AsyncApplyPatchEditor"]


@dataclass(frozen=True)
class ApplyPatchEditor:
    """Applies the model's operations under ``root``. A refusal goes back to the model.

    For approval, undo and the diff of a turn, give a :class:`v4a.Session` as ``root``. Its own
    options then hold.
    """

    root: StrPath | Session = "."
    profile: Profile = "safe"
    _: KW_ONLY
    overwrite: bool = False

    def create_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Creates a file."""
        return self._run(_call("create_file", operation))

    def update_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Changes a file, moves it, or both."""
        return self._run(_call("update_file", operation))

    def delete_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Deletes a file."""
        return self._run(_call("delete_file", operation))

    def _run(self, call: dict[str, Any]) -> ApplyPatchResult:
        if isinstance(self.root, Session):
            return _result(self.root.handle(call))
        try:
            session = Session(self.root, self.profile, overwrite=self.overwrite)
        except PatchError as error:
            return ApplyPatchResult(status="failed", output=error.message)
        return _result(session.handle(call))


@dataclass(frozen=True)
class AsyncApplyPatchEditor:
    """Applies the model's operations through a :class:`v4a.AsyncSession`."""

    session: AsyncSession

    async def create_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Creates a file."""
        return _result(await self.session.handle(_call("create_file", operation)))

    async def update_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Changes a file, moves it, or both."""
        return _result(await self.session.handle(_call("update_file", operation)))

    async def delete_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Deletes a file."""
        return _result(await self.session.handle(_call("delete_file", operation)))


def _call(kind: str, operation: ApplyPatchOperation) -> dict[str, Any]:
    fields = {"path": operation.path, "diff": operation.diff or "", "move_to": operation.move_to}
    call_id = operation.call_id or ""
    return {"type": "apply_patch_call", "call_id": call_id, "operation": {"type": kind, **fields}}


def _result(reply: dict[str, Any]) -> ApplyPatchResult:
    return ApplyPatchResult(status=reply["status"], output=reply["output"])
