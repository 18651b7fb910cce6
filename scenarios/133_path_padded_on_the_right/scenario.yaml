description: Whitespace after a path is not part of it.
rules: [format.padding, format.path]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM done.txt\n"
  stderr: ""
safe:
  outcome: applied
