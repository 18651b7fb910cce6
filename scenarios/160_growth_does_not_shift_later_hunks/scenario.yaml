description: Hunks are placed in the file as it was, however many lines earlier ones add.
rules: [match.cursor]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM n\n"
  stderr: ""
safe:
  outcome: applied
