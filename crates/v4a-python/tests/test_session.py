"""What Python adds to a session: types, approvers, hosts and cancellation."""

import asyncio
import pickle
import subprocess
import sys

import pytest
import shell_host
from support import Buffers, patch, read_files, write_files

import v4a

EDIT = patch("*** Update File: f\n-port = 80\n+port = 81\n")
SEVERAL = patch(
    "*** Update File: a\n-1\n+one\n*** Update File: b\n*** Move to: d/b\n*** Delete File: c\n"
)
OLD = {"a": b"1\n", "b": b"2\n", "c": b"3\n"}
NEW = {"a": b"one\n", "d/b": b"2\n"}


def test_a_plan_tells_what_it_would_do(root):
    session, stream = v4a.Session(root), v4a.Stream()
    stream.push(EDIT)
    plan = session.plan(stream.finish())
    assert plan == session.plan(EDIT) == session.plan(v4a.parse(EDIT)) == plan.only(plan.paths)
    assert plan == plan.only({"f": [1]})
    assert plan.paths == (root.resolve() / "f",)
    assert plan.files[0].hunks == (v4a.Placement(1, "exact"),)
    assert session.plan(f"```\n{EDIT}```").notes[0].code == "surrounding_text"
    span = {"start": {"line": 0, "character": 8}, "end": {"line": 0, "character": 9}}
    edits = [{"range": span, "newText": "1"}]
    assert plan.text_edits() == [v4a.FileEdits(plan.paths[0], plan.paths[0], edits)]
    copy = pickle.loads(pickle.dumps(plan))
    assert copy.files == plan.files
    with pytest.raises(ValueError, match="plan the patch again"):
        session.commit(copy)
    assert session.commit(plan).diff == plan.diff == session.diff()


def test_a_built_patch_cannot_hide_lines(root):
    hunk = v4a.Hunk((), (v4a.Line("removed", "port = 80\nmore"),), False)
    with pytest.raises(v4a.PatchError, match="line feed"):
        v4a.Session(root).plan(v4a.Patch(None, (v4a.Update("f", None, (hunk,)),)))


async def agree(plan):
    await asyncio.sleep(0)
    return b"+port = 81" in plan.diff


def test_an_async_approver_is_awaited_or_refused_aloud(root):
    async def in_a_loop():
        v4a.Session(root, approve=agree).handle_argv("1", ["apply_patch", EDIT])

    with pytest.raises(TypeError, match="AsyncSession"):
        asyncio.run(in_a_loop())
    assert (
        "Success"
        in v4a.Session(root, approve=agree).handle_argv("1", ["apply_patch", EDIT])["output"]
    )


@pytest.mark.parametrize("approve", [lambda _: False, lambda _: "no", lambda _: 1 / 0])
def test_only_true_approves(root, approve):
    host = Buffers({"f": b"port = 80\n"})
    for apply in (
        v4a.Session(root, approve=approve).apply,
        lambda text: asyncio.run(v4a.AsyncSession(host, approve=approve).apply(text)),
    ):
        with pytest.raises(v4a.PatchError, match="not approved"):
            apply(EDIT)
    assert (root / "f").read_bytes() == host.files["f"] == b"port = 80\n"


def test_an_edit_during_approval_is_kept():
    async def meddle(_):
        await session.plan(EDIT)
        host.files["f"] = b"port = 88\n"
        return True

    host = Buffers({"f": b"port = 80\n"})
    session = v4a.AsyncSession(host, approve=meddle)
    with pytest.raises(v4a.PatchError, match="changed by something else"):
        asyncio.run(session.apply(EDIT))
    assert host.files == {"f": b"port = 88\n"}


def test_a_call_that_awaits_approval_keeps_its_place():
    async def both():
        second = patch("*** Update File: f\n-port = 81\n+port = 82\n")
        await asyncio.gather(session.apply(EDIT), session.apply(second))

    async def slowly(_):
        await asyncio.sleep(0)
        return True

    host = Buffers({"f": b"port = 80\n"})
    session = v4a.AsyncSession(host, approve=slowly)
    asyncio.run(both())
    assert host.files == {"f": b"port = 82\n"}


@pytest.mark.parametrize("failure", [OSError, asyncio.CancelledError])
def test_whichever_call_fails_the_files_are_all_old_or_all_new(failure):
    outcomes = []
    for failing in range(1, 16):

        async def before(call, failing=failing):
            if call == failing:
                raise failure("down")

        host = Buffers(OLD, before)
        try:
            asyncio.run(v4a.AsyncSession(host).apply(SEVERAL))
        except v4a.PatchError as error:
            assert isinstance(error.__cause__, failure)
            assert (host.files, error.committed, error.exact) == (OLD, (), True)
        except asyncio.CancelledError:
            assert host.files == OLD
        else:
            assert host.files == NEW
        outcomes.append(host.files == NEW)
    assert outcomes.count(False) >= 12 and outcomes[-1]


def test_what_a_rollback_leaves_is_told_and_can_be_undone_later():
    class Filling(Buffers):
        room = 1

        async def write(self, path, data):
            self.room -= 1
            if self.room < 0:
                raise OSError("disk full")
            await super().write(path, data)

    host = Filling(OLD)
    session = v4a.AsyncSession(host)
    with pytest.raises(v4a.PatchError, match="This change remains: M a") as caught:
        asyncio.run(session.apply(SEVERAL))
    assert ([file.path for file in caught.value.committed], caught.value.exact) == (["a"], True)
    host.room = 1
    asyncio.run(session.undo())
    assert host.files == OLD


def test_concurrent_tasks_lose_no_edit():
    host = Buffers({"f": b"first\n"}, lambda _: asyncio.sleep(0))
    session = v4a.AsyncSession(host)

    async def append_all():
        patches = [patch(f"*** Update File: f\n+{n}\n") for n in range(20)]
        await asyncio.gather(*map(session.apply, patches))

    asyncio.run(append_all())
    assert len(set(host.files["f"].splitlines())) == 21


def test_the_shell_example(root):
    def run(body):
        argv = [sys.executable, shell_host.__file__, root, "env", "-i", "PATH=/usr/bin:/bin"]
        return subprocess.run(argv, input=patch(body), text=True, capture_output=True, check=False)

    (root / "f").chmod(0o755)
    odd = "-rf $(x) 'q'/*"
    body = f"*** Update File: {root}/f\n+more\n*** Add File: {odd}\n+x\n"
    assert run(body).returncode == 0
    assert read_files(root) == {"f": "port = 80\nmore\n", odd: "x\n"}
    assert (root / "f").stat().st_mode & 0o777 == 0o755
    (root / "out").symlink_to(root.parent)
    assert "symbolic link" in run("*** Add File: out/x\n+x\n").stderr
    assert list(root.parent.iterdir()) == [root]


def test_a_file_that_became_a_directory_comes_back(tmp_path):
    write_files(tmp_path, {"c": "old\n"})
    session = v4a.AsyncSession(shell_host.ShellHost(str(tmp_path)))
    asyncio.run(session.apply(patch("*** Delete File: c\n*** Add File: c/d/inside\n+in\n")))
    assert read_files(tmp_path) == {"c/d/inside": "in\n"}
    asyncio.run(session.undo())
    assert read_files(tmp_path) == {"c": "old\n"}
