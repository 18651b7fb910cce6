description: A later exact match wins over an earlier one with trailing whitespace.
rules: [match.tier-order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
