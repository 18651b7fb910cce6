description: The first hunk of an Update may omit @@.
rules: [format.hunk-start]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
