description: An Add of what the file already holds succeeds.
codex:
  rules: [files.overwrite]
  outcome: applied
  stdout: "Success. Updated the following files:\nA notes.txt\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: applied
  tree: unchanged
