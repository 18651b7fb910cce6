description: A lone plus is an empty line, also at the end of the file.
rules: [format.add]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA poem.txt\n"
  stderr: ""
safe:
  outcome: applied
