description: A path may climb as long as it ends inside.
codex:
  rules: [files.paths]
  outcome: applied
  stdout: "Success. Updated the following files:\nM sub/../notes.txt\n"
  stderr: ""
safe:
  rules: [safe.confined]
  outcome: applied
