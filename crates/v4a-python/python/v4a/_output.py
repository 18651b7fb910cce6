"""What the native module sends back for a request."""

import json
from typing import Any, NamedTuple

from . import _native


class Output(NamedTuple):
    """A need of a job, or with the kind ``finished`` what a request has come to."""

    kind: str
    text: str
    """A need's path, or the JSON of a response."""
    data: bytes
    plan: _native.Plan | None

    def field(self, name: str) -> Any:
        """One field of the response."""
        return json.loads(self.text)[name]
