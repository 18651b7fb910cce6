description: An indented marker ends an Add.
rules: [format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA a\nD notes.txt\n"
  stderr: ""
safe:
  outcome: applied
