description: Empty lines at the end of the file survive an edit above.
rules: [text.final-newline]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM w\n"
  stderr: ""
safe:
  outcome: applied
