description: A hunk may remove lines and add none.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM hosts\n"
  stderr: ""
safe:
  outcome: applied
