"""Calls, replies and definitions, checked against the vendors' own types."""

import json
import re

import botocore.session
import pytest
from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock
from botocore.validate import validate_parameters
from google.genai import types as gemini
from google.genai.interactions import FunctionCallStep, FunctionResultStep
from pydantic import TypeAdapter

import v4a

WRITE = {"file_path": "a", "content": "1\n"}
MISS = {"file_path": "a", "old_string": "2", "new_string": "3"}


def test_gemini(tmp_path):
    for tool in (v4a.patch_tool("gemini"), v4a.replace_tool("gemini"), v4a.write_tool("gemini")):
        assert gemini.FunctionDeclaration.model_validate(tool).parameters_json_schema["required"]
    session = v4a.Session(tmp_path)
    for arguments, key in ((WRITE, "output"), (MISS, "error")):
        part = gemini.Part(function_call=gemini.FunctionCall(id="7", name="tool", args=arguments))
        reply = gemini.Part.model_validate(session.handle(part)).function_response
        assert (reply.id, reply.name, list(reply.response)) == ("7", "tool", [key])
        assert "functionResponse" in session.handle(part.model_dump())


def test_a_signed_gemini_part_and_a_bare_call(tmp_path):
    call = gemini.FunctionCall(name="write_file", args=WRITE)
    for sent in (gemini.Part(function_call=call, thought_signature=b"\xff\x00signed"), call):
        reply = gemini.Part.model_validate(v4a.Session(tmp_path).handle(sent))
        assert "Success" in reply.function_response.response["output"]
        (tmp_path / "a").unlink()


def test_geminis_interactions(tmp_path):
    session = v4a.Session(tmp_path)
    for arguments, is_error in ((WRITE, False), (MISS, True)):
        call = FunctionCallStep(type="function_call", id="7", name="tool", arguments=arguments)
        reply = FunctionResultStep.model_validate(session.handle(call))
        assert (reply.call_id, reply.name, bool(reply.is_error)) == ("7", "tool", is_error)


@pytest.mark.parametrize("api", ["responses", "chat", "anthropic", "gemini", "bedrock"])
def test_a_definition_has_the_old_text_before_the_new(api):
    names = re.findall(r'"(\w+)": {"type": "(?:string|boolean)"', json.dumps(v4a.replace_tool(api)))
    assert names == ["file_path", "old_string", "new_string", "replace_all"]


def test_bedrock(tmp_path):
    session, messages = v4a.Session(tmp_path), []
    for arguments, status in ((WRITE, None), (MISS, "error")):
        call = {"toolUse": {"toolUseId": "7", "name": "tool", "input": arguments}}
        reply = session.handle(call)
        assert reply["toolResult"].get("status") == status
        messages += [{"role": "assistant", "content": [call]}, {"role": "user", "content": [reply]}]
    tools = [v4a.patch_tool("bedrock"), v4a.replace_tool("bedrock"), v4a.write_tool("bedrock")]
    service = botocore.session.get_session().get_service_model("bedrock-runtime")
    request = {"modelId": "model", "messages": messages, "toolConfig": {"tools": tools}}
    validate_parameters(request, service.operation_model("Converse").input_shape)


@pytest.mark.parametrize("tool", [v4a.replace_tool, v4a.write_tool])
def test_anthropic(tmp_path, tool):
    assert TypeAdapter(ToolParam).validate_python(tool("anthropic"))["name"]
    arguments = {"command": "create", "path": str(tmp_path / "a"), "file_text": "1"}
    call = ToolUseBlock(
        type="tool_use", id="7", name="str_replace_based_edit_tool", input=arguments
    )
    reply = v4a.Session(tmp_path).handle(call)
    assert TypeAdapter(ToolResultBlockParam).validate_python(reply)["is_error"] is False
