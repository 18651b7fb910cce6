description: A removed empty line that the file lacks is dropped too.
rules: [match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
