description: The name of a deleted file can become a directory.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA f/g\nD f\n"
  stderr: ""
safe:
  outcome: applied
