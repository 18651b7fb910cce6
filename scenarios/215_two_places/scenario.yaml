description: The old lines fit in two places.
codex:
  rules: [match.cursor]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.ambiguity]
  outcome: refused
  tree: unchanged
  mentions: ["2", "5"]
