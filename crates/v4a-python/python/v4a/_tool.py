"""Tool calls and tool definitions."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from . import _native
from ._outcome import Profile, checked
from ._protocol import Api, ToolRequest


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


def patch_tool(api: Api) -> dict[str, Any]:
    """The definition of a tool that applies a patch. ``responses`` and ``chat`` are OpenAI's APIs."""
    return dict(_definition({"patch": api}))


def replace_tool(api: Api) -> dict[str, Any]:
    """The definition of a tool that replaces a string in a file."""
    return dict(_definition({"replace": api}))


def write_tool(api: Api) -> dict[str, Any]:
    """The definition of a tool that writes a whole file."""
    return dict(_definition({"write": api}))


def freeform_tool() -> dict[str, Any]:
    """The definition of a freeform patch tool, with the format's Lark grammar."""
    return dict(_definition("freeform"))


def instructions() -> str:
    """Instructions for a system prompt, in Markdown."""
    return str(_definition("instructions"))


def _definition(request: ToolRequest) -> Any:
    return json.loads(_native.tool(json.dumps(request)))
