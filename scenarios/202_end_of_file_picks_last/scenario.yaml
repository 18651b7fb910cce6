description: End of File places a hunk at the end, past an earlier match.
rules: [match.end-of-file]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nM b.c\n"
  stderr: ""
safe:
  outcome: applied
