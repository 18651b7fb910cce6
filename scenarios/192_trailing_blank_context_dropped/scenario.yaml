description: An empty last old line that the file lacks is dropped.
rules: [match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
