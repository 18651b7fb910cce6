description: Whitespace inside a line is compared.
rules: [match.surrounding-whitespace]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/s:\nx = 1\n"
safe:
  outcome: refused
  tree: unchanged
