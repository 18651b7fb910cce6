description: Delete then Add replaces a file.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA f\nD f\n"
  stderr: ""
safe:
  outcome: applied
