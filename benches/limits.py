"""Times the largest inputs that a session takes, at their full size and at a tenth of it.

Each runs in a process of its own, which gives its peak memory. Nothing is flushed.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import v4a

#: Prepares the files for a size from 1 to 10, and returns the task. That says whether it was done.
Job = Callable[[Path, v4a.Session, int], Callable[[], bool]]
RUNS = 3


def source(lines: int) -> str:
    return "".join(f"value_{n:06} = compute(limit)\n" for n in range(lines))


def renames(count: int) -> list[dict[str, object]]:
    return [{"old_string": f"value_{n:06}", "new_string": f"other_{n}"} for n in range(count)]


def sending(session: v4a.Session, **arguments: object) -> Callable[[], bool]:
    call = {"type": "tool_use", "id": "c", "input": arguments}
    return lambda: not session.handle(call)["is_error"]


def utf16_edits(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    (root / "f").write_text(source(33_000), encoding="utf-16")
    return sending(session, path="f", edits=renames(100 * size))


def replace_all_edits(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    (root / "f").write_text("a\n" * 52_000)
    pairs = [("a", "b"), ("b", "a")] * 50 * size
    edits = [{"old_string": old, "new_string": new, "replace_all": True} for old, new in pairs]
    return sending(session, path="f", edits=edits)


def history_after_edits(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    start = session.checkpoint()
    session.apply(v4a.write("earlier", "1\n"))
    (root / "f").write_text(source(33_000))
    send = sending(session, path="f", edits=renames(4 * size))
    return lambda: send() and bool(session.undo(to=start))


def doubling_edits(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    (root / "f").write_text("a\n" * 100)
    pairs = [("a", "b b"), ("b", "a a")] * 2 * size
    edits = [{"old_string": old, "new_string": new, "replace_all": True} for old, new in pairs]
    return sending(session, path="f", edits=edits)


def growing_hits(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    (root / "f").write_bytes(b"a\r\n" * 100_000 * size)
    return sending(session, path="f", old_string="a", new_string="b\n" * 2000, replace_all=True)


def small_objects(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    arguments = '{"path":"f","edits":[' + '{"a":1},' * 500_000 * size + "{}]}"
    call = {"type": "function_call", "call_id": "c", "arguments": arguments}
    return lambda: session.handle(call)["output"].startswith("Success")


def long_path(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    return sending(session, path="d/" * 50_000 * size + "f", edits=renames(1000))


def plan_of_files(session: v4a.Session, count: int) -> tuple[v4a.Plan, list[str]]:
    names = [f"f{n}" for n in range(count)]
    return session.plan([v4a.write(name, "1\n") for name in names]), names


def amend_each_file(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    first, names = plan_of_files(session, 1000 * size)

    def task() -> bool:
        plan = first
        for name in names:
            plan = plan.amend(name, "2\n")
        return plan.diff.count(b"+2") == len(names)

    return task


def choose_each_file(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    plan, names = plan_of_files(session, 1000 * size)
    return lambda: len(plan.only(names[1:]).files) == len(names) - 1


def patch_after_each_line(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    def task() -> bool:
        stream = v4a.Stream()
        stream.push("*** Begin Patch\n*** Update File: f\n")
        lines = source(300 * size).splitlines(keepends=True)
        patches = [stream.push(f"+{line}") or stream.patch for line in lines]
        last = patches[-1]
        return isinstance(last, v4a.Patch) and len(last.operations) == 1

    return task


def after_half_a_pair(root: Path, session: v4a.Session, size: int) -> Callable[[], bool]:
    def task() -> bool:
        stream = v4a.Stream()
        stream.push_json('{"input":"*** Begin Patch\\n*** Add File: f\\n+\\ud83d')
        for _ in range(10_000 * size):
            stream.push_json("more text\\n+")
        return bool(stream.progress)

    return task


JOBS: dict[str, Job] = {
    "1,000 edits of a UTF-16 file of 2 MB": utf16_edits,
    "1,000 `replace_all` edits of 104 KB": replace_all_edits,
    "40 edits of 1 MB, and an undo to before them": history_after_edits,
    "40 edits that each double the file": doubling_edits,
    "A million hits that each grow, in a CRLF file": growing_hits,
    "40 MB of small JSON objects": small_objects,
    "A path of 1 MB with 1,000 edits": long_path,
    "`amend` of each of 10,000 files": amend_each_file,
    "`only` over 10,000 files": choose_each_file,
    "`stream.patch` after each of 3,000 lines": patch_after_each_line,
    "100,000 times `push_json` after half a surrogate pair": after_half_a_pair,
}


def run(job: Job, size: int) -> tuple[float, float, bool]:
    """The seconds, the peak megabytes, and whether the job was done."""
    with tempfile.TemporaryDirectory() as root:
        task = job(Path(root), v4a.Session(root, no_sync=True), size)
        start = time.perf_counter()
        is_done = task()
        seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, is_done


def fastest(job: Job, size: int) -> tuple[float, float, bool]:
    with ProcessPoolExecutor(1) as process:
        return min(process.submit(run, job, size).result() for _ in range(RUNS))


def main() -> int:
    print("| Input | Result | Time | Peak memory | Over a tenth of it |\n|---|---|--:|--:|--:|")
    has_failed = False
    for name, job in JOBS.items():
        seconds, megabytes, is_done = fastest(job, 10)
        seconds_of_tenth, _, is_tenth_done = fastest(job, 1)
        growth = seconds / seconds_of_tenth
        is_comparable = is_done == is_tenth_done
        shown = f"{growth:.1f}×" if is_comparable else "–"
        result = "done" if is_done else "refused"
        print(f"| {name} | {result} | {seconds:.2f} s | {megabytes:.0f} MB | {shown} |", flush=True)
        has_failed |= seconds > (3 if is_done else 1) or megabytes > 500
        has_failed |= is_comparable and growth > 13
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
