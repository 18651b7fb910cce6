description: Whitespace before and after the envelope is ignored.
rules: [format.envelope]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
