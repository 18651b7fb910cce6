"""Calls, replies and definitions, checked against the vendors' own types."""

import botocore.session
import pytest
from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock
from botocore.validate import validate_parameters
from google.genai import types as gemini
from pydantic import TypeAdapter

import v4a

WRITE = {"file_path": "a", "content": "1\n"}
MISS = {"file_path": "a", "old_string": "2", "new_string": "3"}


def test_gemini(tmp_path):
    for tool in (v4a.gemini_tool(), v4a.replace_tool("gemini"), v4a.write_tool("gemini")):
        assert gemini.FunctionDeclaration.model_validate(tool).parameters_json_schema["required"]
    session = v4a.Session(tmp_path)
    for arguments, key in ((WRITE, "output"), (MISS, "error")):
        part = gemini.Part(function_call=gemini.FunctionCall(id="7", name="tool", args=arguments))
        reply = gemini.Part.model_validate(session.handle(part)).function_response
        assert (reply.id, reply.name, list(reply.response)) == ("7", "tool", [key])
        assert "functionResponse" in session.handle(part.model_dump())


def test_bedrock(tmp_path):
    session, messages = v4a.Session(tmp_path), []
    for arguments, status in ((WRITE, "success"), (MISS, "error")):
        call = {"toolUse": {"toolUseId": "7", "name": "tool", "input": arguments}}
        reply = session.handle(call)
        assert reply["toolResult"]["status"] == status
        messages += [{"role": "assistant", "content": [call]}, {"role": "user", "content": [reply]}]
    tools = [v4a.bedrock_tool(), v4a.replace_tool("bedrock"), v4a.write_tool("bedrock")]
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
