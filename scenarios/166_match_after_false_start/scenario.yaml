description: A match may begin inside a partial one.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM beat\n"
  stderr: ""
safe:
  outcome: applied
