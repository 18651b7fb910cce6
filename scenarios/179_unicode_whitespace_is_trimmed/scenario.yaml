description: Trimming covers all Unicode whitespace.
rules: [match.surrounding-whitespace]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
safe:
  outcome: applied
