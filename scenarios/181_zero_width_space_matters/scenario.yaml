description: A zero-width space is not whitespace.
rules: [match.surrounding-whitespace]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/s:\ntoken\n"
safe:
  outcome: refused
  tree: unchanged
