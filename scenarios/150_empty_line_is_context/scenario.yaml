description: An empty line in a hunk matches an empty line of the file.
rules: [format.hunk-lines]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM a.py\n"
  stderr: ""
safe:
  outcome: applied
