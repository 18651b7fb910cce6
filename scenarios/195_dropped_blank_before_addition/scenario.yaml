description: An empty context line that is dropped from the old lines is still written if added lines follow.
rules: [match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM t\n"
  stderr: ""
