import json
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from support import patch

import v4a

GOOD = patch("*** Update File: f\n-port = 80\n+port = 81\n")
STALE = patch("*** Update File: f\n-port = 90\n+port = 91\n")


def test_a_dry_run_tells_what_the_real_run_does(root):
    preview = v4a.Session(root).plan(GOOD)
    assert (root / "f").read_text() == "port = 80\n"
    assert preview.diff.endswith(b"-port = 80\n+port = 81\n")
    result = v4a.Session(root).apply(GOOD)
    assert (root / "f").read_text() == "port = 81\n"
    expected = (v4a.File("update", "f", None, False, (v4a.Placement(1, "exact"),)),)
    assert result.files == result.committed == preview.files == expected


def test_errors_and_results_survive_pickling(root):
    with pytest.raises(v4a.PatchError) as caught:
        v4a.Session(root).apply(STALE)
    error = pickle.loads(pickle.dumps(caught.value))
    assert "port = 80" in str(error)
    assert (error.code, error.problems[0].found) == ("not_found", v4a.FileLine(1, "port = 80"))
    result = pickle.loads(pickle.dumps(v4a.apply_in_memory(GOOD, {"f": "port = 80\n"})))
    assert (result.contents, result.files[0].path) == ({"f": "port = 81\n"}, "f")
    with pytest.raises(v4a.DiffError) as refused:
        v4a.diff({}, {"f": b"\0"})
    assert "binary" in str(pickle.loads(pickle.dumps(refused.value)))


def test_outcomes_match_the_committed_schema(root, repository):
    schema = json.loads((repository / "docs/apply.schema.json").read_text())
    with pytest.raises(v4a.PatchError) as caught:
        v4a.Session(root).apply(STALE)
    for outcome in (caught.value, v4a.Session(root).apply(f"```\n{GOOD}```")):
        jsonschema.validate(outcome.to_dict(), schema)


def test_memory_keeps_the_callers_types_keys_and_mapping():
    files = {"./f": b"port = 80\r\n", "binary": b"\xff"}
    assert v4a.apply_in_memory(GOOD, files).contents == {"./f": b"port = 81\r\n", "binary": b"\xff"}
    assert files["./f"] == b"port = 80\r\n"


def test_profiles_differ_and_unknown_ones_are_refused():
    assert v4a.apply_diff("a\na\n", "-a\n+b\n", profile="codex") == "b\na\n"
    with pytest.raises(v4a.PatchError, match="ambiguous"):
        v4a.apply_diff("a\na\n", "-a\n+b\n")
    with pytest.raises(ValueError, match="unknown profile"):
        v4a.apply_diff("a\n", "-a\n", profile="fast")


def test_streaming_yields_what_parsing_does():
    text = patch("*** Add File: a\n+1\n*** Delete File: b\n*** Update File: c\n@@ h\n-x\n+y\n+z\n")
    stream = v4a.Stream()
    streamed = [operation for character in text for operation in stream.push(character)]
    hunk = v4a.Hunk(("h",), (("removed", "x"), ("added", "y"), ("added", "z")), False)
    assert streamed == [v4a.Add("a", "1\n"), v4a.Delete("b"), v4a.Update("c", None, (hunk,))]
    assert stream.progress == [("a", 1, 0), ("b", 0, 0), ("c", 2, 1)]
    assert stream.finish() == v4a.parse(text) == v4a.Patch(None, tuple(streamed))


def test_a_diff_applies():
    old, new = {"a": "1\n2\n", "b": "x\n"}, {"a": "1\n3\n", "c/d": "y\n"}
    assert v4a.apply_in_memory(v4a.diff(old, new), old).contents == new


def test_detect():
    script = f"cd sub && apply_patch <<'EOF'\n{GOOD}EOF"
    assert v4a.detect(["bash", "-lc", script]) == v4a.Call(GOOD, "sub", None)
    assert v4a.detect(["ls"]) is None
    with pytest.raises(v4a.PatchError, match="without explicit call"):
        v4a.detect([GOOD])


def test_approval_and_cancelling(root):
    plans = []
    refusing = v4a.Session(root, approve=lambda plan: bool(plans.append(plan)))
    assert "not approved" in refusing.handle_argv("1", ["apply_patch", GOOD])["output"]
    assert plans[0].paths == (root.resolve() / "f",)
    cancel = v4a.Cancel()
    cancel.cancel()
    assert (
        "cancelled" in v4a.Session(root).handle_argv("2", ["apply_patch", GOOD], cancel)["output"]
    )
    assert v4a.Session(root).handle_argv("3", ["ls"]) is None
    assert (root / "f").read_text() == "port = 80\n"


def test_the_gil_is_released_while_a_call_waits(root):
    """The lock is freed by a Python thread, which could not run if `apply` held the GIL."""
    fcntl, os = pytest.importorskip("fcntl"), pytest.importorskip("os")
    directory = os.open(root, os.O_RDONLY)
    fcntl.flock(directory, fcntl.LOCK_EX)
    threading.Timer(0.2, os.close, [directory]).start()
    assert v4a.Session(root).apply(GOOD).files[0].path == "f"


def test_threads_lose_no_edit(root):
    def append(number):
        v4a.Session(root).apply(patch(f"*** Update File: f\n+line {number}\n"))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(append, range(100)))
    assert len(set((root / "f").read_text().splitlines())) == 101
