"""Applies the patches that coding models write (``*** Begin Patch``, Codex's ``apply_patch``).

Every function releases the GIL while it works. A refused patch raises :class:`PatchError`, whose
text is meant for the model.
"""

from ._apply import apply, apply_diff, apply_in_memory, diff
from ._native import Cancel, DiffError
from ._outcome import (
    File,
    FileLine,
    MemoryResult,
    Note,
    PatchError,
    Placement,
    Problem,
    Profile,
    Result,
)
from ._syntax import Add, Delete, FileProgress, Hunk, Line, Patch, Stream, Update, parse
from ._tool import Call, Handler, Plan, detect, freeform_tool, function_tool, instructions

__all__ = [
    "Add",
    "Call",
    "Cancel",
    "Delete",
    "DiffError",
    "File",
    "FileLine",
    "FileProgress",
    "Handler",
    "Hunk",
    "Line",
    "MemoryResult",
    "Note",
    "Patch",
    "PatchError",
    "Placement",
    "Plan",
    "Problem",
    "Profile",
    "Result",
    "Stream",
    "Update",
    "apply",
    "apply_diff",
    "apply_in_memory",
    "detect",
    "diff",
    "freeform_tool",
    "function_tool",
    "instructions",
    "parse",
]
