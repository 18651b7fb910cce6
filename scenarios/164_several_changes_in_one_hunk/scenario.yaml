description: A hunk may alternate between context and changes.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM n\n"
  stderr: ""
safe:
  outcome: applied
