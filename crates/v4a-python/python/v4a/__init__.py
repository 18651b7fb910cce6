"""Applies the patches that coding models write (``*** Begin Patch``, Codex's ``apply_patch``).

Start with :class:`Session`, or :class:`AsyncSession` for files that are not on this disk.

Every function releases the GIL while it works. A refused patch raises :class:`PatchError`, whose
text is meant for the model.
"""

from ._apply import apply, apply_diff, apply_in_memory, diff
from ._jobs import Host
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
from ._plan import FileEdits, Plan, TextEdit
from ._session import AsyncSession, Session
from ._syntax import Add, Delete, FileProgress, Hunk, Line, Patch, Stream, Update, parse
from ._tool import (
    Call,
    Handler,
    anthropic_tool,
    chat_tool,
    detect,
    freeform_tool,
    function_tool,
    instructions,
)

__all__ = [
    "Add",
    "AsyncSession",
    "Call",
    "Cancel",
    "Delete",
    "DiffError",
    "File",
    "FileEdits",
    "FileLine",
    "FileProgress",
    "Handler",
    "Host",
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
    "Session",
    "Stream",
    "TextEdit",
    "Update",
    "anthropic_tool",
    "apply",
    "apply_diff",
    "apply_in_memory",
    "chat_tool",
    "detect",
    "diff",
    "freeform_tool",
    "function_tool",
    "instructions",
    "parse",
]
