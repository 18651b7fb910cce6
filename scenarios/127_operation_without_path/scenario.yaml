description: An operation needs a path.
rules: [format.path]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: '*** Add File:' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
