description: A blank line cannot come where an operation must start.
rules: [format.operation]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 2: '' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
