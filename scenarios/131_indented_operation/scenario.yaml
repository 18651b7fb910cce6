description: An operation marker may be indented outside an Update.
rules: [format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
