description: Delete does not care what the file holds.
rules: [files.delete]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nD blob.bin\n"
  stderr: ""
safe:
  outcome: applied
