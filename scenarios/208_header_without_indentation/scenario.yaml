description: A header matches its line through the same tiers as old lines.
rules: [match.header]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM k.py\n"
  stderr: ""
safe:
  outcome: applied
