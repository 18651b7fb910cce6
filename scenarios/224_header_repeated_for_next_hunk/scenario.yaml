description: Two hunks have the same header.
codex:
  rules: [match.header]
  outcome: refused
  stdout: ""
  stderr: "Failed to find context 'def a():' in {{root}}/f\n"
safe:
  rules: [safe.header-scope]
  outcome: applied
  tree: expected-safe
