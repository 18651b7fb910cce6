"""The program v4a-mcp, through the official client."""

import asyncio

import pytest
from mcp import Client, ClientSession, StdioServerParameters, stdio_client
from mcp.types import ListRootsResult, Root
from support import read_files

import v4a


@pytest.fixture
def session(programs, root):
    def run(steps):
        async def connected():
            command = str(programs / "v4a-mcp")
            server = StdioServerParameters(command=command, args=["--root", str(root)])
            async with stdio_client(server) as streams, ClientSession(*streams) as client:
                await client.initialize()
                return await steps(client)

        return asyncio.run(asyncio.wait_for(connected(), 60))

    return run


def call(client, body, **more):
    patch = f"*** Begin Patch\n{body}*** End Patch\n"
    return client.call_tool("apply_patch", {"patch": patch, **more})


def test_a_dry_run_and_a_good_patch(session, root):
    async def steps(client):
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == ["apply_patch", "replace", "write", "undo"]
        body = "*** Update File: f\n-port = 80\n+port = 81\n"
        assert "+port = 81" in (await call(client, body, dry_run=True)).content[1].text
        assert (await call(client, body, dryrun=True)).is_error
        assert (root / "f").read_text() == "port = 80\n"
        return await call(client, body)

    result = session(steps)
    assert not result.is_error
    assert result.structured_content["committed"][0]["path"] == "f"
    assert (root / "f").read_text() == "port = 81\n"


def test_a_mismatch_is_an_error_that_the_model_can_read(session):
    result = session(lambda client: call(client, "*** Update File: f\n-port = 90\n+port = 91\n"))
    assert result.is_error
    assert "port = 80" in result.content[0].text
    assert result.structured_content["errors"][0]["code"] == "not_found"


def test_replace_and_write_send_no_diff_unless_asked(session, root):
    async def steps(client):
        written = await client.call_tool("write", {"file_path": "g", "content": "1\n"})
        assert "diff" not in written.structured_content
        edit = {"file_path": "g", "old_string": "1", "new_string": "2"}
        assert (await client.call_tool("replace", edit | {"start_line": 1})).is_error
        return await client.call_tool("replace", edit | {"diff": True})

    assert session(steps).structured_content["diff"].endswith("-1\n+2\n")
    assert (root / "g").read_text() == "2\n"


def test_an_escape_is_refused(session, root):
    result = session(lambda client: call(client, "*** Add File: ../outside\n+x\n"))
    assert result.structured_content["errors"][0]["code"] == "outside_root"
    assert list(root.parent.iterdir()) == [root]


def test_concurrent_calls_lose_no_edit(session, root):
    async def steps(client):
        return await asyncio.gather(
            *(call(client, f"*** Update File: f\n+{n}\n") for n in range(40))
        )

    assert not any(result.is_error for result in session(steps))
    assert len(set((root / "f").read_text().splitlines())) == 41


def test_preview_apply_and_undo(session, root):
    async def steps(client):
        for tool in (await client.list_tools()).tools:
            assert len(tool.description) < 2048
            assert tool.input_schema["additionalProperties"] is False
            assert "diff" in tool.output_schema["properties"]
        body = "*** Update File: f\n-port = 80\n+port = 81\n"
        preview = (await call(client, body, dry_run=True)).structured_content["diff"]
        assert (await call(client, body, diff=True)).structured_content["diff"] == preview
        assert (
            "-port = 81"
            in (await client.call_tool("undo", {"diff": True})).structured_content["diff"]
        )
        return await client.call_tool("undo")

    assert session(steps).structured_content["errors"][0]["code"] == "nothing_to_undo"
    assert (root / "f").read_text() == "port = 80\n"


@pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])
@pytest.mark.parametrize("named_by", ["flags", "client"])
def test_several_roots(programs, root, named_by, mode):
    other = root.parent / "other root"
    other.mkdir()

    async def list_roots(_):
        return ListRootsResult(roots=[Root(uri=path.as_uri()) for path in (root, other)])

    async def steps():
        args = ["--root", str(root), "--root", str(other)] if named_by == "flags" else []
        server = StdioServerParameters(command=str(programs / "v4a-mcp"), args=args)
        async with Client(
            stdio_client(server), mode=mode, list_roots_callback=list_roots
        ) as client:
            assert not (await call(client, "*** Add File: a\n+1\n")).is_error
            assert not (await call(client, f"*** Add File: {other}/b\n+2\n")).is_error
            assert not (await call(client, "*** Add File: c\n+3\n", workdir=str(other))).is_error
            assert (await call(client, f"*** Add File: {root.parent}/d\n+4\n")).is_error
            assert sorted(read_files(other)) == ["b", "c"]
            assert not (await client.call_tool("undo", {})).is_error

    asyncio.run(asyncio.wait_for(steps(), 60))
    assert sorted(read_files(root.parent)) == ["other root/b", "root/a", "root/f"]


def test_the_descriptions_example_applies(session):
    description = session(lambda client: client.list_tools()).tools[0].description
    cart = "class Cart:\n    def total(self):\n        return sum(self.prices)\n"
    result = v4a.apply_in_memory(
        description.split("```\n")[1], {"shop/cart.py": cart, "old.txt": ""}
    )
    assert (sorted(result.contents), result.notes) == (["notes.md", "shop/basket.py"], ())
