"""Tool calls and tool definitions."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from . import _native
from ._outcome import Profile, StrPath, checked


@dataclass(frozen=True)
class Call:
    """A command line that calls ``apply_patch``."""

    patch: str
    workdir: str | None
    environment_id: str | None


@dataclass(frozen=True)
class Plan:
    """What awaits approval: every path that would be touched, and the change in git's format."""

    paths: tuple[Path, ...]
    diff: bytes


def detect(argv: Sequence[str], profile: Profile = "safe") -> Call | None:
    """The call that a command line makes, or ``None`` if it is some other command."""
    found = checked(_native.detect, list(argv), profile)
    return Call(*found) if found else None


@dataclass(frozen=True)
class Handler:
    """Turns tool calls into replies. A refused patch is a reply too, not an exception.

    ``environments`` maps each ``*** Environment ID:`` to its root. A plan is committed only if
    ``approve`` returns ``True`` for it.
    """

    root: StrPath = "."
    profile: Profile = "safe"
    _: KW_ONLY
    environments: Mapping[str, StrPath] = field(default_factory=dict)
    approve: Callable[[Plan], bool] | None = None
    overwrite: bool = False

    def handle(
        self, call: Mapping[str, Any], cancel: _native.Cancel | None = None
    ) -> dict[str, Any]:
        """Answers a ``custom_tool_call``, a ``function_call`` or an ``apply_patch_call``."""
        return self._answer(json.dumps(dict(call)), cancel) or {}

    def handle_argv(
        self, call_id: str, argv: Sequence[str], cancel: _native.Cancel | None = None
    ) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        return self._answer((call_id, list(argv)), cancel)

    def _answer(
        self, call: str | tuple[str, list[str]], cancel: _native.Cancel | None
    ) -> dict[str, Any] | None:
        ask = None if self.approve is None else partial(_ask, self.approve)
        settings = (self.profile, self.overwrite, None, False)
        environments = dict(self.environments)
        reply = checked(_native.handle, call, self.root, environments, settings, ask, cancel)
        return json.loads(reply) if reply else None


def _ask(approve: Callable[[Plan], bool], paths: list[Path], diff: bytes) -> bool:
    return approve(Plan(tuple(paths), diff))


def freeform_tool() -> dict[str, Any]:
    """The definition of a freeform tool, with the format's Lark grammar."""
    return dict(json.loads(_native.tool_specs())["freeform"])


def function_tool() -> dict[str, Any]:
    """The definition of a JSON function."""
    return dict(json.loads(_native.tool_specs())["function"])


def instructions() -> str:
    """Instructions for a system prompt, in Markdown."""
    return str(json.loads(_native.tool_specs())["instructions"])
