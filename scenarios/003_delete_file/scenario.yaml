description: Delete removes the named file and no other.
rules: [files.delete, format.delete]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nD old.log\n"
  stderr: ""
safe:
  outcome: applied
