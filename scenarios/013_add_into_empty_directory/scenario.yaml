description: A parent directory that exists is used as it is.
rules: [files.add]
entries:
  logs: { kind: directory }
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA logs/today\n"
  stderr: ""
safe:
  outcome: applied
