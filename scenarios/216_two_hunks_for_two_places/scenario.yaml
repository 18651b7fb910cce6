description: Two hunks with the same old lines take two places in turn.
codex:
  rules: [match.cursor]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.sequence]
  outcome: applied
