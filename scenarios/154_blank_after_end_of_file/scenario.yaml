description: Blank lines after End of File are ignored.
rules: [format.end-of-file]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM colours.txt\n"
  stderr: ""
safe:
  outcome: applied
