description: A later indented match wins over an earlier typographic one.
rules: [match.tier-order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
