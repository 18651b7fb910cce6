description: The envelope markers may be padded on both sides.
rules: [format.padding]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM notes.txt\n"
  stderr: ""
safe:
  outcome: applied
