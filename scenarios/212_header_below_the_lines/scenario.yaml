description: Old lines that occur only above the header are not found.
codex:
  rules: [match.header]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/m.ini:\ndebug=1\n"
safe:
  rules: [safe.header-scope]
  outcome: refused
  tree: unchanged
