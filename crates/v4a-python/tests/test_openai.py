"""The wire shapes, the grammar and the editor, against the real packages."""

import asyncio
import json

import lark
import pytest
from agents import Agent, ApplyPatchTool, RunConfig, Runner, apply_diff
from agents.testing import ScriptedModel, assistant_message
from openai.types import responses
from openai.types.responses import response_input_item as items
from pydantic import TypeAdapter
from shell_host import ShellHost

import v4a
from v4a.agents import ApplyPatchEditor, AsyncApplyPatchEditor

ADD = "*** Begin Patch\n*** Add File: g\n+x\n*** End Patch\n"


def operation_call(call_id, **operation):
    return responses.ResponseApplyPatchToolCall(
        type="apply_patch_call",
        id=call_id,
        call_id=call_id,
        status="completed",
        operation=operation,
    )


@pytest.mark.parametrize(
    ("call", "reply_type"),
    [
        (
            responses.ResponseCustomToolCall(
                type="custom_tool_call", call_id="c", name="apply_patch", input=ADD
            ),
            responses.ResponseCustomToolCallOutput,
        ),
        (
            responses.ResponseFunctionToolCall(
                type="function_call",
                call_id="c",
                name="apply_patch",
                arguments=json.dumps({"input": ADD}),
            ),
            items.FunctionCallOutput,
        ),
        (
            operation_call("c", type="create_file", path="g", diff="+x\n"),
            items.ApplyPatchCallOutput,
        ),
    ],
)
def test_replies_are_valid_input_items(root, call, reply_type):
    handler = v4a.Session(root)
    applied = handler.handle(call.model_dump())
    assert (root / "g").read_text() == "x\n"
    (root / "g").write_text("other\n")
    refused = handler.handle(call.model_dump())
    assert "exists" in refused["output"]
    for reply in (applied, refused):
        item = reply_type.model_validate(reply, strict=True)
        assert (item.call_id, item.model_extra) == ("c", {})


def test_tool_definitions_are_valid():
    for model, tool in [
        (responses.CustomTool, v4a.freeform_tool()),
        (responses.FunctionTool, v4a.patch_tool("responses")),
    ]:
        assert TypeAdapter(model).validate_python(tool).model_dump(exclude_unset=True) == tool


def test_the_grammar_agrees_with_the_parser_on_the_corpus(repository):
    """It accepts nothing that the parser refuses, and all else but the parser's leniencies."""
    grammar = lark.Lark(v4a.freeform_tool()["format"]["definition"])
    lenient = {"format.padding", "format.crlf", "format.heredoc", "format.envelope"}
    lenient |= {"format.end-of-file", "format.environment-id", "format.no-operations"}
    accepted = 0
    for path in sorted((repository / "scenarios").glob("[0-9]*/patch.txt")):
        folder = path.parent
        text = path.read_bytes().decode(errors="replace")
        try:
            parses = bool(v4a.parse(text, "codex"))
        except v4a.PatchError:
            parses = False
        try:
            grammar.parse(text)
        except lark.LarkError:
            manifest = (folder / "scenario.yaml").read_text()
            assert not parses or any(rule in manifest for rule in lenient), folder.name
        else:
            assert parses, folder.name
            accepted += 1
    assert accepted > 250


def test_the_editor_in_the_agents_runner(root):
    steps = [
        [operation_call("1", type="create_file", path="d/new", diff="+one\n+two\n")],
        [operation_call("2", type="update_file", path="d/new", diff="@@\n one\n-two\n+2\n")],
        [operation_call("3", type="update_file", path="f", diff="@@\n-port = 90\n+port = 91\n")],
        [operation_call("4", type="create_file", path="../out", diff="+x\n")],
        [operation_call("5", type="delete_file", path="f")],
        [assistant_message("done")],
    ]
    tool = ApplyPatchTool(editor=ApplyPatchEditor(root))
    agent = Agent(name="editor", model=ScriptedModel(steps), tools=[tool])
    result = Runner.run_sync(agent, "edit", run_config=RunConfig(tracing_disabled=True))
    replies = [i for i in result.to_input_list() if i.get("type") == "apply_patch_call_output"]
    statuses = [reply["status"] for reply in replies]
    assert statuses == ["completed", "completed", "failed", "failed", "completed"]
    assert "port = 80" in replies[2]["output"]
    files = {path: path.read_text() for path in root.parent.rglob("*") if path.is_file()}
    assert files == {root / "d/new": "one\n2\n"}


@pytest.mark.parametrize("is_hosted", [False, True])
def test_approve_apply_and_undo_in_the_agents_runner(root, is_hosted):
    def approve(plan):
        return plan.files[0].op != "delete"

    if is_hosted:
        session = v4a.AsyncSession(ShellHost(str(root)), approve=approve)
        editor = AsyncApplyPatchEditor(session)
    else:
        session = v4a.Session(root, approve=approve)
        editor = ApplyPatchEditor(session)
    steps = [
        [operation_call("1", type="delete_file", path="f")],
        [operation_call("2", type="update_file", path="f", diff="@@\n-port = 80\n+port = 81\n")],
        [assistant_message("done")],
    ]
    agent = Agent(name="editor", model=ScriptedModel(steps), tools=[ApplyPatchTool(editor=editor)])
    result = asyncio.run(Runner.run(agent, "edit", run_config=RunConfig(tracing_disabled=True)))
    replies = [i for i in result.to_input_list() if i.get("type") == "apply_patch_call_output"]
    assert [reply["status"] for reply in replies] == ["failed", "completed"]
    assert "not approved" in replies[0]["output"]
    assert session.diff().endswith(b"-port = 80\n+port = 81\n")
    asyncio.run(session.undo()) if is_hosted else session.undo()
    assert (root / "f").read_text() == "port = 80\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ("", "+a\n+b\n", "create"),
        ("ignored", "+a\r\n+\r\n+b\r\n", "create"),
        ("", "+a\n+\n*** End Patch", "create"),
        ("", "", "create"),
        ("a\nb\n", "@@\n a\n-b\n+c\n", "default"),
        ("a\r\nb", "@@ a\n-b\n+c\n+d"),
        ("a\n", ""),
        ("a\nb\n", "-b\n+c\n*** End of File"),
    ],
)
def test_apply_diff_gives_what_the_sdks_does(arguments):
    named = dict(zip(("input", "diff", "mode"), arguments, strict=False))
    assert v4a.apply_diff(*arguments) == v4a.apply_diff(**named) == apply_diff(*arguments)


@pytest.mark.parametrize("arguments", [("", "no plus", "create"), ("a\n", "-b\n+c\n")])
def test_apply_diff_fails_as_the_sdks_does(arguments):
    for function in (apply_diff, v4a.apply_diff):
        with pytest.raises(ValueError):
            function(*arguments)


@pytest.mark.parametrize(
    ("text", "diff", "theirs", "ours"),
    [
        ("a\n", "+b\n", "b\na\n", "a\nb\n"),
        ("a\na\n", "-a\n+b\n", "b\na\n", None),
        ("a\n", "-a\n+b\n*** Delete File: x\n", "b\n", None),
    ],
)
def test_apply_diff_differs_where_the_manual_says(text, diff, theirs, ours):
    assert apply_diff(text, diff) == theirs
    if ours:
        assert v4a.apply_diff(text, diff) == ours
    else:
        with pytest.raises(v4a.PatchError):
            v4a.apply_diff(text, diff)
