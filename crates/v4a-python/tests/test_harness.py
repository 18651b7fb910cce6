"""What a harness needs beside patches."""

import asyncio
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from support import Buffers, patch, read_files

import v4a


def test_the_generated_types_are_current(repository):
    package = repository / "crates/v4a-python"
    generated = subprocess.check_output(["sh", package / "generate-types.sh"], text=True)
    assert generated == (package / "python/v4a/_protocol.py").read_text()


def test_a_session_views_inserts_and_creates(root):
    session = v4a.Session(root, show_lines=True)
    assert "1\thost = a" in session.insert("f", 0, "host = a").message
    assert session.view("f", (2, 2)) == "     2\tport = 80\n"
    with pytest.raises(v4a.PatchError) as caught:
        session.apply(v4a.create("f", ""))
    assert caught.value.code == "file_exists"
    session.apply(v4a.create("g", "new\n"))
    assert read_files(root) == {"f": "host = a\nport = 80\n", "g": "new\n"}


def test_a_plan_gives_decoded_texts_and_an_amendment_keeps_the_format(root):
    (root / "f").write_text("a\nb\n", encoding="utf-16", newline="\r\n")
    session = v4a.Session(root)
    plan = session.plan(v4a.replace("f", "b", "c"))
    [change] = plan.file_changes()
    assert (change.before, change.after) == ("a\r\nb\r\n", "a\r\nc\r\n")
    assert change.lines == [v4a.LineChange(2, ["b"], 2, ["c"])]
    session.commit(plan.amend("f", "a\nd\n"))
    assert (root / "f").read_bytes() == "a\r\nd\r\n".encode("utf-16")


def test_two_edits_of_one_file_that_are_reviewed_at_once_both_land(root):
    (root / "f").write_text("a\n-\nb\n")
    session = v4a.Session(root)
    both_planned = Barrier(2, timeout=60)
    asked = set()

    def approve(plan):
        if plan.call_id not in asked:
            asked.add(plan.call_id)
            both_planned.wait()
        return True

    def edit(letter):
        session.apply(v4a.replace("f", letter, letter.upper()), approve=approve, call_id=letter)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(edit, "ab"))
    assert (asked, read_files(root)) == ({"a", "b"}, {"f": "A\n-\nB\n"})


def test_a_host_takes_an_approver_for_one_call():
    host = Buffers({"f": b"a\n"})
    call = {"type": "tool_use", "id": "c", "input": {"path": "f", "content": "b\n"}}
    session = v4a.AsyncSession(host)
    reply = asyncio.run(session.handle(call, approve=lambda plan: v4a.Rejection(plan.call_id * 3)))
    assert "ccc" in reply["content"] and host.files == {"f": b"a\n"}


def test_further_roots_and_encodings_by_pattern(root, tmp_path):
    beside = tmp_path / "scratch"
    beside.mkdir()
    for name in ("a.bat", "a.txt"):
        (root / name).write_text("表\n", encoding="shift_jis")
    session = v4a.Session(root, roots=[beside], encoding={"*.bat": "shift_jis"})
    assert "表" in session.view("a.bat")
    assert "not UTF-8" in session.view("a.txt")
    session.apply(v4a.write(beside / "note", "é"))
    assert read_files(beside) == {"note": "é"}


@pytest.mark.parametrize("pattern", ["[.env", "conf\\x", "conf//x"])
def test_a_pattern_that_would_deny_nothing_is_an_error(root, pattern):
    with pytest.raises(v4a.PatchError) as caught:
        v4a.Session(root, deny=[pattern])
    assert caught.value.code == "bad_pattern"


def test_a_streams_patch_stays_what_it_was_when_it_was_asked_for():
    stream = v4a.Stream()
    stream.push("*** Begin Patch\n*** Add File: f\n+a\n")
    early = stream.patch
    stream.push("+b\n")
    assert early == v4a.parse(patch("*** Add File: f\n+a\n"))
