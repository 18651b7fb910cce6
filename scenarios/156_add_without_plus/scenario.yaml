description: Lines of an Add lack their plus.
codex:
  rules: [format.add]
  outcome: refused
  tree: empty
  stdout: ""
  stderr: "Invalid patch hunk on line 4: '' is not a valid hunk header. Valid hunk headers: '*** Add File: {path}', '*** Delete File: {path}', '*** Update File: {path}'\n"
safe:
  rules: [safe.add-prefix]
  outcome: applied
  tree: expected-safe
