description: A hunk of context alone leads the next hunk to its place.
codex:
  rules: [match.cursor]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.anchor]
  outcome: applied
