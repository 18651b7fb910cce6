description: A moved file can be updated under its new name.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM c.txt\nM c.txt\n"
  stderr: ""
safe:
  outcome: applied
