"""Applies the edits that coding models write: patches, string replacements and whole files.

Start with :class:`Session`, or :class:`AsyncSession` for files that are not on this disk. For one
text, there are :func:`apply_diff` and :func:`apply_replace`.

Every function releases the GIL while it works. A refused patch raises :class:`PatchError`, whose
text is meant for the model.
"""

from ._apply import apply, apply_diff, apply_in_memory, apply_replace, diff
from ._edits import Edit, Replace, Write, replace, write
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
from ._plan import FileEdits, Plan, Rejection, TextEdit
from ._session import AsyncSession, Checkpoint, Session
from ._syntax import Add, Delete, FileProgress, Hunk, Line, Patch, Stream, Update, parse
from ._tool import (
    Call,
    Handler,
    anthropic_tool,
    bedrock_tool,
    chat_tool,
    detect,
    freeform_tool,
    function_tool,
    gemini_tool,
    instructions,
    replace_tool,
    write_tool,
)

__all__ = [
    "Add",
    "AsyncSession",
    "Call",
    "Cancel",
    "Checkpoint",
    "Delete",
    "DiffError",
    "Edit",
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
    "Rejection",
    "Replace",
    "Result",
    "Session",
    "Stream",
    "TextEdit",
    "Update",
    "Write",
    "anthropic_tool",
    "apply",
    "apply_diff",
    "apply_in_memory",
    "apply_replace",
    "bedrock_tool",
    "chat_tool",
    "detect",
    "diff",
    "freeform_tool",
    "function_tool",
    "gemini_tool",
    "instructions",
    "parse",
    "replace",
    "replace_tool",
    "write",
    "write_tool",
]
