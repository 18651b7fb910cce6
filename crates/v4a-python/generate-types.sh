#!/bin/sh
# Prints python/v4a/_protocol.py: the types of a session's requests and responses.
set -eu
cd "$(dirname "$0")"
datamodel-codegen --input ../../docs/session.schema.json --input-file-type jsonschema \
  --output-model-type typing.TypedDict --target-python-version 3.10 --use-title-as-name \
  --use-tuple-for-fixed-items --no-use-closed-typed-dict --use-total-false-for-typed-dict \
  --formatters builtin \
  --custom-file-header '"""Generated from session.schema.json by generate-types.sh."""' |
  # The package depends on nothing, and only a type checker needs `Required`.
  sed -e 's/^from typing import .*/&, TYPE_CHECKING, TypedDict/' \
    -e 's/^from typing_extensions import .*/if TYPE_CHECKING: from typing_extensions import Required/' |
  ruff format --config ../../.ruff.toml --stdin-filename python/v4a/_protocol.py |
  ruff check --config ../../.ruff.toml --quiet --fix-only --stdin-filename python/v4a/_protocol.py
