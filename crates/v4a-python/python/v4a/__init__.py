"""Applies the edits that coding models write: patches, string replacements and whole files.

Start with :class:`Session`, or :class:`AsyncSession` for files that are not on this disk. For one
text, there are :func:`apply_diff` and :func:`apply_replace`.

Every function releases the GIL while it works. A refused patch raises :class:`PatchError`, whose
text is meant for the model.
"""

from ._apply import apply_diff, apply_in_memory, apply_replace, diff
from ._edits import Create, Edit, Insert, Replace, Write, create, insert, replace, write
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
from ._plan import FileChange, FileEdits, LineChange, Plan, Rejection
from ._protocol import TextEdit
from ._requests import Checkpoint
from ._session import AsyncSession, Session
from ._syntax import Add, Delete, FileProgress, Hunk, Line, Patch, Stream, Update, parse
from ._tool import Call, detect, freeform_tool, instructions, patch_tool, replace_tool, write_tool

__all__ = [
    "Add",
    "AsyncSession",
    "Call",
    "Cancel",
    "Checkpoint",
    "Create",
    "Delete",
    "DiffError",
    "Edit",
    "File",
    "FileChange",
    "FileEdits",
    "FileLine",
    "FileProgress",
    "Host",
    "Hunk",
    "Insert",
    "Line",
    "LineChange",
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
    "apply_diff",
    "apply_in_memory",
    "apply_replace",
    "create",
    "detect",
    "diff",
    "freeform_tool",
    "insert",
    "instructions",
    "parse",
    "patch_tool",
    "replace",
    "replace_tool",
    "write",
    "write_tool",
]
