description: A Move onto another spelling of the same path is an update.
rules: [difference.move-onto-itself]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM ./f\n"
  stderr: ""
safe:
  outcome: applied
