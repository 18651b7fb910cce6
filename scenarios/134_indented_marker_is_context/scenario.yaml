description: Inside an Update, a space before a marker makes a context line.
rules: [format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM guide.md\n"
  stderr: ""
safe:
  outcome: applied
