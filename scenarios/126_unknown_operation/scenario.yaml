description: Only Add, Delete and Update are operations.
rules: [format.operation, output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: '*** Rename File: notes.txt' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
