description: An Environment ID before the operations does not affect them.
rules: [format.environment-id]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
