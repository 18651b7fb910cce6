description: An empty old line before End of File may represent the final newline.
rules: [match.end-of-file, match.trailing-blank]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
