description: The patch is in a code fence.
codex:
  rules: [format.envelope]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The first line of the patch must be '*** Begin Patch'\n"
safe:
  rules: [safe.envelope]
  outcome: applied
  tree: expected-safe
