"""Applying and writing patches."""

import json
from collections.abc import Mapping
from typing import Any, AnyStr, Literal

from . import _native
from ._outcome import MemoryResult, Profile, StrPath, checked
from ._protocol import Settings


def apply_in_memory(
    patch: str,
    files: Mapping[str, AnyStr],
    profile: Profile = "safe",
    *,
    overwrite: bool = False,
) -> MemoryResult[AnyStr]:
    """Applies a patch to files held by their relative paths, and leaves ``files`` as it is.

    The result's ``contents`` are bytes if any file was given as bytes, and else text.
    """
    settings = Settings(profile=profile, overwrite=overwrite)
    outcome, after = checked(_native.apply_in_memory, patch, dict(files), json.dumps(settings))
    contents: dict[str, Any] = after
    if all(isinstance(content, str) for content in files.values()):
        contents = {path: content.decode() for path, content in after.items()}
    return MemoryResult(outcome, contents)


def apply_diff(
    text: str | None = None,
    diff: str | None = None,
    mode: Literal["default", "create"] = "default",
    *,
    profile: Profile = "safe",
    input: str | None = None,
) -> str:
    """Applies hunks that have no envelope and no file marker to one text.

    It takes the arguments of the Agents SDK's ``apply_diff``, which calls the text ``input``. In
    the mode ``"create"`` the text is ignored, and the diff is a new file's lines, each after ``+``.
    """
    if text is None:
        text, input = input, None
    if text is None or diff is None or input is not None:
        raise TypeError("apply_diff takes a text, as 'text' or 'input', and a diff")
    if mode == "default":
        return checked(_native.apply_diff, text, diff, profile)
    if mode == "create":
        return checked(_native.create_from_diff, diff, profile)
    raise ValueError(f"unknown mode {mode!r}: use 'default' or 'create'")


def apply_replace(text: str, old: str, new: str, *, all: bool = False) -> str:
    """Replaces a string in one text, as :func:`replace` does in a file."""
    return checked(_native.apply_replace, text, old, new, all)


def diff(
    old: StrPath | Mapping[str, str | bytes],
    new: StrPath | Mapping[str, str | bytes],
) -> str:
    """The patch between two paths, or two mappings of files. It is empty if they are the same."""
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        return _native.diff_files(dict(old), dict(new))
    if isinstance(old, Mapping) or isinstance(new, Mapping):
        raise TypeError("give two paths or two mappings")
    return _native.diff_paths(old, new)
