description: Whitespace alone is not a patch.
rules: [format.envelope]
codex:
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The last line of the patch must be '*** End Patch'\n"
safe:
  outcome: refused
  tree: unchanged
