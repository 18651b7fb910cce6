"""The manual's examples."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

# `cargo xtask released` names the checkout of a release, to run the examples of its manual.
MANUAL = Path(os.environ.get("V4A_MANUAL", Path(__file__).parents[3]))
PAGES = [MANUAL / "README.md", *sorted(MANUAL.glob("docs/*.md"))]


def examples_of(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_pytest_example_passes(tmp_path):
    (example,) = examples_of(MANUAL / "docs/conformance.md")
    (tmp_path / "test_example.py").write_text(example)
    printed = subprocess.check_output([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path)
    assert re.search(rb"\b\d{3} passed", printed)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if examples_of(page) and page.name != "conformance.md"],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The steps of the guide build on each other, and every other example is whole.
    shared = {}
    for example in examples_of(page):
        exec(example, shared if page.name == "harness.md" else {})  # noqa: S102
