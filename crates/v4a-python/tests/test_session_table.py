"""The table of session tests, through Session, AsyncSession on a real shell, and `v4a call`."""

import asyncio
import inspect
import json
import subprocess
from pathlib import Path

import pygit2
import pytest
from shell_host import ShellHost
from support import patch, read_files, write_files

import v4a

TABLE = Path(__file__).parents[2] / "v4a/tests/session/table.json"
CASES = json.loads(TABLE.read_text(encoding="utf-8"))["cases"]


def call_of(step):
    return step.get("call") or {"type": "tool_use", "id": "c", "input": step["input"]}


class Library:
    def __init__(self, session, root):
        self.session, self.root, self.plan, self.checkpoint = session, root, None, None

    async def run(self, step):
        """The error's code, if any, and the message."""
        try:
            result = self._start(step)
            result = await result if inspect.isawaitable(result) else result
        except v4a.PatchError as error:
            return error.code, error.message
        if step["do"] == "call":
            assert result == step.get("reply", result)
            # A reply tells that the call failed, but not the code.
            has_failed = result.get("is_error", "error" in step)
            return step.get("error", "?") if has_failed else None, result.get("content", "")
        if step["do"] in ("plan", "checkpoint"):
            setattr(self, step["do"], result)
        if "paths" in step:
            assert [self.root / p for p in result.paths] == [self.root / p for p in step["paths"]]
        if step["do"] == "view":
            return None, result
        return None, result.decode() if step["do"] == "diff" else getattr(result, "message", "")

    def _start(self, step):
        session, kind = self.session, step["do"]
        checkpoint = self.checkpoint if step.get("to") or step.get("since") else None
        if kind in ("plan", "apply"):
            return getattr(session, kind)(step["patch"], workdir=step.get("workdir", ""))
        return {
            "commit": lambda: session.commit(self._reviewed(step)),
            "call": lambda: session.handle(call_of(step)),
            "undo": lambda: session.undo(to=checkpoint, merge=step.get("merge", False)),
            "diff": lambda: session.diff(since=checkpoint),
            "mark_read": lambda: session.mark_read(step["path"], step.get("lines")),
            "view": lambda: session.view(step["path"], step.get("lines")),
            "checkpoint": session.checkpoint,
        }[kind]()

    def _reviewed(self, step):
        plan = self.plan.only(step["only"]) if "only" in step else self.plan
        for path, text in step.get("amend", {}).items():
            plan = plan.amend(path, text)
        plan = plan.with_note(step["note"]) if "note" in step else plan
        return v4a.Rejection(step["reject"]) if "reject" in step else plan


class Program:
    def __init__(self, process):
        self.process, self.checkpoint = process, None

    def ask(self, request):
        self.process.stdin.write(json.dumps(request) + "\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    async def run(self, step):
        fields = ("only", "amend", "note", "reject", "merge", "path", "lines")
        request = {key: step[key] for key in fields if key in step}
        request |= {"type": f"v4a.{step['do']}", "call_id": "plan"}
        request |= {key: self.checkpoint for key in ("to", "since") if key in step}
        if "patch" in step:
            request = {"type": "custom_tool_call", "call_id": step["do"], "input": step["patch"]}
            request |= {"dry_run": step["do"] == "plan", "workdir": step.get("workdir")}
        reply = self.ask(call_of(step) if step["do"] == "call" else request)
        result, self.checkpoint = reply.pop("result"), reply.get("checkpoint", self.checkpoint)
        assert reply == step.get("reply", reply)
        assert all(f"+++ b/{path}\n" in result["diff"] for path in step.get("paths", []))
        return None if result["ok"] else result["errors"][0]["code"], result["message"]


@pytest.fixture(params=["Session", "AsyncSession", "AsyncSession, 8 at once", "v4a call"])
def subject(request, case, tmp_path, programs):
    root = tmp_path / "root"
    root.mkdir()
    options = {key: case[key] for key in ("deny", "guard_reads") if key in case}
    if request.param == "Session":
        yield Library(v4a.Session(root, **options), root.resolve())
    elif request.param.startswith("AsyncSession"):
        options["concurrency"] = 8 if "8" in request.param else 1
        yield Library(v4a.AsyncSession(ShellHost(str(root)), **options), root)
    else:
        argv, pipe = [programs / "v4a", "call", "--details", "-C", root], subprocess.PIPE
        argv += [f"--deny={pattern}" for pattern in options.get("deny", [])]
        argv += ["--guard-reads"] * options.get("guard_reads", False)
        with subprocess.Popen(argv, stdin=pipe, stdout=pipe, encoding="utf-8") as process:
            yield Program(process)


def apply_with_git(directory, diff):
    argv = ["git", "-c", "core.autocrlf=false", "apply", "--allow-empty"]
    subprocess.run(argv, input=diff, cwd=directory, check=True)


def apply_with_libgit2(directory, diff):
    repository = pygit2.init_repository(directory)
    repository.index.add_all()
    repository.index.write()
    if diff:
        repository.apply(pygit2.Diff.parse_diff(diff))


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_the_table(case, subject, tmp_path):
    root, expected = tmp_path / "root", case["files"]
    write_files(root, expected)
    for number, step in enumerate(case["steps"]):
        write_files(root, step.get("write", {}))
        expected = step.get("files", expected)
        code, said = (None, "") if step["do"] == "edit" else asyncio.run(subject.run(step))
        assert code == step.get("error"), (number, said)
        assert all(text in said for text in step.get("says", [])), (number, said)
        assert not any(text in said for text in step.get("never", [])), (number, said)
        if step["do"] == "diff" and "since" not in step:
            for apply in (apply_with_git, apply_with_libgit2):
                copy = tmp_path / f"{apply.__name__}-{number}"
                write_files(copy, case["files"])
                apply(copy, said.encode())
                assert read_files(copy) == expected
        assert read_files(root) == expected, number


def test_libgit2_takes_changes_of_executables(tmp_path):
    root, copy = tmp_path / "root", tmp_path / "copy"
    for directory in (root, copy):
        write_files(directory, {"gone": "1\n", "moved": "2\n", "over": "3\n", "plain": "4\n"})
        for name in ("gone", "moved", "over"):
            (directory / name).chmod(0o755)
    body = "*** Delete File: gone\n*** Update File: moved\n*** Move to: there\n+more\n"
    body += "*** Update File: over\n*** Move to: plain\n"
    apply_with_libgit2(copy, v4a.Session(root, overwrite=True).apply(patch(body)).diff)
    assert read_files(copy) == read_files(root)
    assert (copy / "plain").stat().st_mode & 0o100


@pytest.mark.parametrize("apply", [apply_with_git, apply_with_libgit2])
def test_files_with_nul_bytes_are_binary_patches(tmp_path, apply):
    root, copy = tmp_path / "root", tmp_path / "copy"
    noise = "".join(f"{number * number}\0" for number in range(500))
    for directory in (root, copy):
        write_files(directory, {"gone": noise, "edited": f"a\n{noise}\n", "moved": "\0\nb\n"})
    body = "*** Delete File: gone\n*** Update File: edited\n-a\n+b\n"
    body += "*** Update File: moved\n*** Move to: there\n-b\n+c\n"
    apply(copy, v4a.Session(root).apply(patch(body)).diff)
    assert read_files(copy) == read_files(root)
