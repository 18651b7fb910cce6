"""Approvers that answer with a plan, the examples of them, and hosts that work concurrently."""

import asyncio
import json

import pytest
from formatter import format_python
from support import patch, read_files, write_files
from syntax_check import SyntaxCheck

import v4a


class Host:
    def __init__(self, files):
        self.files, self.running, self.most = dict(files), 0, 0
        self.is_writing = False

    async def wait(self):
        self.running += 1
        self.most = max(self.most, self.running)
        try:
            await asyncio.sleep(0.01)
        finally:
            self.running -= 1

    async def read(self, path):
        await self.wait()
        return self.files.get(path)

    async def write(self, path, data):
        self.files[path], self.is_writing = data, True
        await self.wait()

    async def remove(self, path):
        del self.files[path]


def test_a_formatter_amends_and_one_undo_takes_back_both(tmp_path):
    write_files(tmp_path, {"a.py": "x = 1\n"})
    session = v4a.Session(tmp_path, approve=format_python)
    result = session.apply([v4a.replace("a.py", "1", "[1,2]"), v4a.write("b.py", "y = (\n")])
    assert read_files(tmp_path) == {"a.py": "x = [1, 2]\n", "b.py": "y = (\n"}
    assert "-x = [1,2]\n+x = [1, 2]" in result.message
    assert [note.code for note in result.notes] == ["review_note", "amended"]
    session.undo()
    assert read_files(tmp_path) == {"a.py": "x = 1\n"}


def test_the_syntax_check_rejects_only_new_errors(tmp_path):
    write_files(tmp_path, {"a.py": "x = 1\n\ndef broken(:\n    pass\n"})
    session = v4a.Session(tmp_path, approve=SyntaxCheck(tmp_path))
    session.apply(v4a.replace("a.py", "x = 1", "w = 0\nx = 2"))
    with pytest.raises(v4a.PatchError, match=r"a\.py:2: this would be a syntax error"):
        session.apply(v4a.replace("a.py", "x = 2", "x = = 2"))


def test_an_approver_has_the_calls_id(tmp_path):
    session = v4a.Session(tmp_path, approve=lambda plan: v4a.Rejection(f"not {plan.call_id}"))
    call = {"type": "tool_use", "id": "call_7", "input": {"file_path": "a", "content": ""}}
    assert "not call_7" in session.handle(call)["content"]


def test_a_string_is_replaced_in_a_text():
    assert v4a.apply_replace("a a", "a", "b", all=True) == "b b"
    with pytest.raises(v4a.PatchError) as refusal:
        v4a.apply_replace("a a", "a", "b")
    assert refusal.value.code == "ambiguous"


def test_a_stream_of_json_gives_a_patch_to_plan(tmp_path):
    stream, session = v4a.Stream(), v4a.Session(tmp_path)
    arguments = json.dumps({"input": patch("*** Add File: a\n+😀\n+two\n")})
    seen = set()
    for character in arguments:
        stream.push_json(character)
        seen.add(stream.patch and session.plan(stream.patch).content("a").decode())
    assert seen == {None, "", "😀\n", "😀\ntwo\n"}


def test_cancelling_concurrent_writes_rolls_all_of_them_back():
    old = {name: b"1\n" for name in "abcdefghij"}
    host = Host(old)

    async def cancel_while_writing():
        session = v4a.AsyncSession(host, concurrency=8)
        task = asyncio.create_task(session.apply([v4a.write(name, "2\n") for name in old]))
        while not host.is_writing:
            await asyncio.sleep(0)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(cancel_while_writing())
    assert (host.files, host.most, host.running) == (old, 8, 0)


def test_a_session_outlives_its_event_loop():
    host = Host({})
    session = v4a.AsyncSession(host)

    async def two_at_once(text):
        await asyncio.gather(*(session.apply(v4a.write(name, text)) for name in "ab"))

    asyncio.run(two_at_once("1"))
    asyncio.run(two_at_once("2"))
    assert host.files == {"a": b"2", "b": b"2"}


def test_a_host_that_is_not_async_is_a_type_error():
    host = Host({"a": b"1"})
    host.read = host.files.get
    with pytest.raises(TypeError, match="read must be async"):
        asyncio.run(v4a.AsyncSession(host).apply(v4a.write("a", "2")))
