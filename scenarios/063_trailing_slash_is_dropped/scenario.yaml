description: A slash at the end of a path is ignored.
rules: [files.paths]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nD pid/\n"
  stderr: ""
