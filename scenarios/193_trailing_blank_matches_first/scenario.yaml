description: A place that has the empty last line wins over an earlier one without.
rules: [match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
