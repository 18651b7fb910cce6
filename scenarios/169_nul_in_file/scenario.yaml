description: A NUL byte is an ordinary character.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM data\n"
  stderr: ""
safe:
  outcome: applied
