description: The only context is an empty line, and the file has two.
codex:
  rules: [match.cursor]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.ambiguity]
  outcome: refused
  tree: unchanged
