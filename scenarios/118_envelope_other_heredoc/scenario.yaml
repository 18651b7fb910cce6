description: The wrapper has a delimiter other than EOF.
codex:
  rules: [format.heredoc]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The first line of the patch must be '*** Begin Patch'\n"
safe:
  rules: [safe.envelope]
  outcome: applied
  tree: expected-safe
