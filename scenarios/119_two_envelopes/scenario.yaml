description: Two envelopes follow each other.
codex:
  rules: [format.envelope]
  outcome: refused
  stdout: ""
  stderr: "Invalid patch: The last line of the patch must be '*** End Patch'\n"
safe:
  rules: [safe.envelope]
  outcome: applied
  tree: expected-safe
