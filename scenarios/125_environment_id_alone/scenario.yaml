description: An Environment ID is not an operation.
rules: [format.no-operations, format.environment-id]
codex:
  outcome: refused
  stdout: ""
  stderr: "No files were modified.\n"
safe:
  outcome: refused
  tree: unchanged
