description: Markers are case-sensitive.
rules: [format.envelope]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The first line of the patch must be '*** Begin Patch'\n"
safe:
  outcome: refused
  tree: unchanged
