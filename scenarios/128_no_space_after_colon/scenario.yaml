description: A space must follow the colon of an operation.
rules: [format.operation]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: '*** Delete File:notes.txt' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
