description: A fault in the last operation stops the first from running.
rules: [format.parse-first]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch hunk on line 5: '*** Copy File: early' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  outcome: refused
  tree: unchanged
