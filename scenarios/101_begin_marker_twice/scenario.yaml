description: A second opening marker is not an operation.
rules: [format.operation]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: '*** Begin Patch' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
