description: An append comes after the empty lines that end the file.
rules: [match.append]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM log\n"
  stderr: ""
safe:
  outcome: applied
