description: Add creates a file from its plus lines.
rules: [files.add, format.add, output.summary]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA hello.py\n"
  stderr: ""
safe:
  outcome: applied
