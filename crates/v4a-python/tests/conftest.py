import os
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[3]


@pytest.fixture
def repository():
    return REPOSITORY


@pytest.fixture
def programs():
    """Where `cargo build` puts the programs."""
    return REPOSITORY / os.environ.get("CARGO_TARGET_DIR", "target") / "debug"


@pytest.fixture
def root(tmp_path):
    root = tmp_path / "root"
    root.mkdir()
    (root / "f").write_text("port = 80\n")
    return root
