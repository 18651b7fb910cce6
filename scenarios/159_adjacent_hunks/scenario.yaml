description: A hunk may start on the line after the last one ended.
rules: [match.cursor]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
