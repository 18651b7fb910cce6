description: An old line never matches the end or the start of a longer one.
rules: [match.exact]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM v\n"
  stderr: ""
safe:
  outcome: applied
