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


class Library:
    def __init__(self, session, root):
        self.session, self.root, self.plan = session, root, None

    async def run(self, step):
        """The error's code, if any."""
        try:
            await self._run(step)
        except v4a.PatchError as error:
            return error.code
        return None

    async def _run(self, step):
        arguments = {"patch": step.get("patch"), "workdir": step.get("workdir", "")}
        if step["do"] == "commit":
            arguments = {"plan": self.plan.only(step["only"]) if "only" in step else self.plan}
        result = getattr(self.session, step["do"])(**({} if step["do"] == "undo" else arguments))
        result = await result if inspect.isawaitable(result) else result
        if step["do"] == "plan":
            self.plan = result
        if "paths" in step:
            assert [self.root / p for p in result.paths] == [self.root / p for p in step["paths"]]

    def diff(self):
        return self.session.diff()


class Program:
    def __init__(self, process):
        self.process = process

    def ask(self, request):
        self.process.stdin.write(json.dumps(request) + "\n")
        self.process.stdin.flush()
        return json.loads(self.process.stdout.readline())

    async def run(self, step):
        request = {"type": f"v4a.{step['do']}", "call_id": "plan", "only": step.get("only")}
        if "patch" in step:
            request = {"type": "custom_tool_call", "call_id": step["do"], "input": step["patch"]}
            request |= {"dry_run": step["do"] == "plan", "workdir": step.get("workdir")}
        result = self.ask(request)["result"]
        assert all(f"+++ b/{path}\n" in result["diff"] for path in step.get("paths", []))
        return None if result["ok"] else result["errors"][0]["code"]

    def diff(self):
        return self.ask({"type": "v4a.diff"})["output"].encode()


@pytest.fixture(params=["Session", "AsyncSession", "v4a call"])
def subject(request, tmp_path, programs):
    root = tmp_path / "root"
    root.mkdir()
    if request.param == "Session":
        yield Library(v4a.Session(root), root.resolve())
    elif request.param == "AsyncSession":
        yield Library(v4a.AsyncSession(ShellHost(str(root))), root)
    else:
        argv, pipe = [programs / "v4a", "call", "--details", "-C", root], subprocess.PIPE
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
        if step["do"] == "diff":
            for apply in (apply_with_git, apply_with_libgit2):
                copy = tmp_path / f"{apply.__name__}-{number}"
                write_files(copy, case["files"])
                apply(copy, subject.diff())
                assert read_files(copy) == expected
        elif step["do"] != "edit":
            assert asyncio.run(subject.run(step)) == step.get("error"), number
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
