description: Hunks fail in two files.
codex:
  rules: [output.errors]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nworkers = 5\n"
safe:
  rules: [safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["workers = 4", "alpha = 1"]
