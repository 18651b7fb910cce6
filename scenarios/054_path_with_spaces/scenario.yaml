description: A path runs to the end of its line, spaces included.
rules: [format.path]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM my docs/to do.txt\n"
  stderr: ""
safe:
  outcome: applied
