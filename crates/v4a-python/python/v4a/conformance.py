"""The conformance suite as data, for testing any implementation of the format."""

import json
from typing import Any

from . import _native

__all__ = ["corpus"]


def corpus() -> dict[str, Any]:
    """What ``v4a-conformance export --json`` writes: ``cases``, ``diff_cases`` and more."""
    return dict(json.loads(_native.corpus()))
