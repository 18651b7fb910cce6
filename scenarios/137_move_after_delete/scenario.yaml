description: Only an Update can move.
rules: [format.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 3: '*** Move to: b' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
