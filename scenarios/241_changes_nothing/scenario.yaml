description: A line is replaced by itself.
codex:
  rules: [files.update]
  outcome: applied
  stdout: "Success. Updated the following files:\nM f\n"
  stderr: ""
safe:
  rules: [safe.unchanged]
  outcome: applied
  tree: unchanged
  mentions: ["unchanged"]
