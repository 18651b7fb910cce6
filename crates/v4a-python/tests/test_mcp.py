"""The program v4a-mcp, through the official client."""

import asyncio

import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client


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
        assert [tool.name for tool in (await client.list_tools()).tools] == ["apply_patch"]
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
