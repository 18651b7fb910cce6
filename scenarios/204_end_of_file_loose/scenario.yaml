description: At the end of the file the loose tiers apply, whatever matches exactly above.
rules: [match.end-of-file]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
safe:
  outcome: applied
