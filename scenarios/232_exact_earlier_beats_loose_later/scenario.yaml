description: A hunk fits exactly above the one before it, and loosely below.
codex:
  rules: [match.cursor, match.surrounding-whitespace]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.reorder]
  outcome: applied
  tree: expected-safe
