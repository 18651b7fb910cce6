description: A numbered header points past the file, and the hunk has one place.
codex:
  rules: [match.header]
  outcome: refused
  stdout: ""
  stderr: "Failed to find context '-40,2 +40,2 @@' in {{root}}/f\n"
safe:
  rules: [safe.header-numbers]
  outcome: applied
  tree: expected-safe
