description: The nearest line after the header has a trailing space, and a later one is exact.
codex:
  rules: [match.tier-order]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.anchor]
  outcome: applied
  tree: expected-safe
