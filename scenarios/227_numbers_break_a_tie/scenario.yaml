description: A numbered header points at one of two places.
codex:
  rules: [match.header]
  outcome: refused
  stdout: ""
  stderr: "Failed to find context '-5,1 +5,1 @@' in {{root}}/f\n"
safe:
  rules: [safe.header-numbers]
  outcome: applied
  tree: expected-safe
