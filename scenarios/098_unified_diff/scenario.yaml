description: A unified diff is not this format, but safe reads it.
rules: [format.envelope]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The first line of the patch must be '*** Begin Patch'\n"
safe:
  rules: [safe.unified-diff]
  outcome: applied
  tree: expected-safe
