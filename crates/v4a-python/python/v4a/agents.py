"""An editor for the OpenAI Agents SDK's ``ApplyPatchTool``. Needs the extra ``v4a[agents]``."""

from dataclasses import KW_ONLY, dataclass

from agents.editor import ApplyPatchOperation, ApplyPatchResult

from . import _native
from ._outcome import PatchError, Profile, Result, StrPath, checked

__all__ = ["ApplyPatchEditor"]


@dataclass(frozen=True)
class ApplyPatchEditor:
    """Applies the model's operations under ``root``. A refusal goes back to the model."""

    root: StrPath = "."
    profile: Profile = "safe"
    _: KW_ONLY
    overwrite: bool = False

    def create_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Creates a file."""
        return self._run("create_file", operation)

    def update_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Changes a file, moves it, or both."""
        return self._run("update_file", operation)

    def delete_file(self, operation: ApplyPatchOperation) -> ApplyPatchResult:
        """Deletes a file."""
        return self._run("delete_file", operation)

    def _run(self, kind: str, operation: ApplyPatchOperation) -> ApplyPatchResult:
        settings = (self.profile, self.overwrite, None, False)
        path, diff, move_to = operation.path, operation.diff or "", operation.move_to
        try:
            outcome = checked(
                _native.apply_operation, self.root, settings, kind, path, diff, move_to
            )
        except PatchError as error:
            return ApplyPatchResult(status="failed", output=error.message)
        return ApplyPatchResult(status="completed", output=Result(outcome).message)
