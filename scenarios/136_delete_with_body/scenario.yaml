description: Nothing may follow a Delete but another operation.
rules: [format.delete]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 3: '-draft' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
