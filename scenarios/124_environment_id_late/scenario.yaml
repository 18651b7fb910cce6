description: An Environment ID cannot follow an operation.
rules: [format.environment-id]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 3: '*** Environment ID: a' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
