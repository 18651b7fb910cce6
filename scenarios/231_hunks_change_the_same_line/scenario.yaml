description: Two hunks remove the same line.
codex:
  rules: [match.cursor]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nb\nc\n"
safe:
  rules: [safe.shared-context]
  outcome: refused
  tree: unchanged
