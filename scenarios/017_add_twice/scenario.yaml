description: Of two Adds of one path, the second meets the file of the first.
codex:
  rules: [files.overwrite, files.order]
  outcome: applied
  stdout: "Success. Updated the following files:\nA id\nA id\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: refused
  tree: unchanged
