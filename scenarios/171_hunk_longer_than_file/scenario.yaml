description: Old lines cannot run past the end of the file.
rules: [match.not-found]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/one:\nonly\nsecond\nthird\n"
safe:
  outcome: refused
  tree: unchanged
