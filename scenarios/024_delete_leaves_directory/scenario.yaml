description: The directory of a deleted file stays, though it is empty.
rules: [files.delete]
codex:
  outcome: applied
  entries:
    spool: { kind: directory }
  stdout: "Success. Updated the following files:\nD spool/job\n"
  stderr: ""
safe:
  outcome: applied
  entries:
    spool: { kind: directory }
