description: Added lines with nothing to place them go to the end.
codex:
  rules: [match.append]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.insertion]
  outcome: applied
