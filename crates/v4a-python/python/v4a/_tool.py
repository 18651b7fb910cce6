"""Tool calls and tool definitions."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, TypeAlias

from . import _native
from ._jobs import Approver, call_json, run
from ._outcome import Profile, StrPath, checked
from ._session import reply_of

#: Whose form a tool definition has. ``responses`` and ``chat`` are OpenAI's.
Api: TypeAlias = Literal["responses", "chat", "anthropic", "gemini", "bedrock"]


@dataclass(frozen=True)
class Call:
    """A command line that calls ``apply_patch``."""

    patch: str
    workdir: str | None
    environment_id: str | None


def detect(argv: Sequence[str], profile: Profile = "safe") -> Call | None:
    """The call that a command line makes, or ``None`` if it is some other command."""
    found = checked(_native.detect, list(argv), profile)
    return Call(*found) if found else None


@dataclass(frozen=True)
class Handler:
    """Turns tool calls into replies, as a :class:`Session` does, but remembers nothing.

    ``environments`` maps each ``*** Environment ID:`` to its root. A plan is committed only if
    ``approve`` returns ``True`` for it.
    """

    root: StrPath = "."
    profile: Profile = "safe"
    _: KW_ONLY
    environments: Mapping[str, StrPath] = field(default_factory=dict)
    approve: Approver | None = None
    overwrite: bool = False

    def handle(self, call: object, cancel: _native.Cancel | None = None) -> dict[str, Any]:
        """Answers a tool call, given as a dict or an SDK's object."""
        return reply_of(run(self._core().call(call_json(call), cancel), self.approve)) or {}

    def handle_argv(
        self, call_id: str, argv: Sequence[str], cancel: _native.Cancel | None = None
    ) -> dict[str, Any] | None:
        """Answers a shell command if it calls ``apply_patch``; ``None`` if it does not."""
        return reply_of(run(self._core().command(call_id, list(argv), cancel), self.approve))

    def _core(self) -> _native.Core:
        settings = (self.profile, self.overwrite, None, False, list[str]())
        core = checked(_native.Core.on_disk, self.root, dict(self.environments), settings)
        return core.configured(self.approve is not None, None)


def freeform_tool() -> dict[str, Any]:
    """The definition of a freeform tool, with the format's Lark grammar."""
    return dict(json.loads(_native.tool_specs())["freeform"])


def function_tool() -> dict[str, Any]:
    """The definition of a JSON function."""
    return dict(json.loads(_native.tool_specs())["function"])


def chat_tool() -> dict[str, Any]:
    """The definition of a JSON function for the Chat Completions API."""
    return dict(json.loads(_native.tool_specs())["chat"])


def anthropic_tool() -> dict[str, Any]:
    """The definition of a tool for Anthropic's Messages API."""
    return dict(json.loads(_native.tool_specs())["anthropic"])


def gemini_tool() -> dict[str, Any]:
    """The function declaration for the Gemini API."""
    return dict(json.loads(_native.tool_specs())["gemini"])


def bedrock_tool() -> dict[str, Any]:
    """The definition of a tool for Bedrock's Converse API."""
    return dict(json.loads(_native.tool_specs())["bedrock"])


def replace_tool(api: Api) -> dict[str, Any]:
    """The definition of a tool that replaces a string in a file."""
    return dict(json.loads(_native.tool_specs())["replace"][api])


def write_tool(api: Api) -> dict[str, Any]:
    """The definition of a tool that writes a whole file."""
    return dict(json.loads(_native.tool_specs())["write"][api])


def instructions() -> str:
    """Instructions for a system prompt, in Markdown."""
    return str(json.loads(_native.tool_specs())["instructions"])
