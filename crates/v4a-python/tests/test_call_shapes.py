"""Each API's calls, replies and tool definitions, against its SDK's own types."""

import json

import anthropic.types as claude
import pytest
from openai.types import chat, responses
from openai.types.responses import response_input_item as items
from pydantic import TypeAdapter
from support import patch

import v4a

ADD = patch("*** Add File: g\n+x\n")
SCRIPT = f"apply_patch <<'EOF'\n{ADD}EOF"
CALLER = {"type": "program", "caller_id": "p"}
ITEM = {"id": "item", "call_id": "c", "status": "completed"}
NAMED = {"name": "apply_patch", "arguments": json.dumps({"input": ADD})}


def function_call(name, **arguments):
    return responses.ResponseFunctionToolCall(
        type="function_call", name=name, arguments=json.dumps(arguments), caller=CALLER, **ITEM
    )


SHAPES = [
    (function_call("shell_command", command=SCRIPT, workdir="."), items.FunctionCallOutput),
    (function_call("exec_command", cmd=SCRIPT), items.FunctionCallOutput),
    (
        responses.ResponseCustomToolCall(
            type="custom_tool_call", call_id="c", name="apply_patch", input=ADD, caller=CALLER
        ),
        responses.ResponseCustomToolCallOutput,
    ),
    (
        responses.ResponseApplyPatchToolCall(
            type="apply_patch_call",
            operation={"type": "create_file", "path": "g", "diff": "+x"},
            caller=CALLER,
            **ITEM,
        ),
        items.ApplyPatchCallOutput,
    ),
    (
        items.LocalShellCall(
            type="local_shell_call",
            action={"type": "exec", "command": ["bash", "-lc", SCRIPT], "env": {}},
            **ITEM,
        ),
        items.LocalShellCallOutput,
    ),
    (
        responses.ResponseFunctionShellToolCall(
            type="shell_call", action={"commands": [SCRIPT]}, caller=CALLER, **ITEM
        ),
        items.ShellCallOutput,
    ),
    (
        chat.ChatCompletionMessageFunctionToolCall(type="function", id="c", function=NAMED),
        chat.ChatCompletionToolMessageParam,
    ),
    (
        chat.ChatCompletionMessageCustomToolCall(
            type="custom", id="c", custom={"name": "apply_patch", "input": ADD}
        ),
        chat.ChatCompletionToolMessageParam,
    ),
    (
        claude.ToolUseBlock(
            type="tool_use",
            id="c",
            name="apply_patch",
            input={"input": ADD},
            caller={"type": "direct"},
        ),
        claude.ToolResultBlockParam,
    ),
]


def validated(kind, value):
    """The value as the type reads it, without the fields that the type does not have."""
    item = TypeAdapter(kind).validate_python(value)
    if isinstance(item, dict):
        return item
    return item.model_dump(exclude_unset=True, exclude=set(item.model_extra or ()))


@pytest.mark.parametrize(("call", "reply_type"), SHAPES)
def test_a_call_object_gets_a_valid_reply(root, call, reply_type):
    session = v4a.Session(root)
    tried = session.handle({**call.model_dump(), "dry_run": True})
    assert not (root / "g").exists()
    applied = session.handle(call)
    assert (root / "g").read_text() == "x\n"
    (root / "g").write_text("other\n")
    refused = session.handle(call)
    for reply, word in [(tried, "Dry run"), (applied, "Success"), (refused, "exists")]:
        assert word in json.dumps(reply)
        assert reply.get("call_id", reply.get("tool_call_id", reply.get("tool_use_id"))) == "c"
        assert reply.get("caller") == (CALLER if "'p'" in repr(call) else None)
        if call.type == "local_shell_call":
            # The type calls the ID `id`. The Agents SDK sends it as `call_id`, so it has both.
            assert reply.pop("call_id") == reply["id"]
        assert validated(reply_type, reply) == reply


def test_tool_definitions_are_valid():
    for kind, tool in [
        (chat.ChatCompletionFunctionToolParam, v4a.patch_tool("chat")),
        (claude.ToolParam, v4a.patch_tool("anthropic")),
    ]:
        assert validated(kind, tool).keys() == tool.keys()
    assert validated(
        chat.ChatCompletionFunctionToolParam, v4a.patch_tool("chat")
    ) == v4a.patch_tool("chat")
