description: A Move may land on a file that already holds the result.
codex:
  rules: [files.overwrite]
  outcome: applied
  stdout: "Success. Updated the following files:\nM copy.txt\n"
  stderr: ""
safe:
  rules: [safe.no-overwrite]
  outcome: applied
