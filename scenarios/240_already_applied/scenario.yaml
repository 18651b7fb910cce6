description: The line that the hunk inserts is there already.
codex:
  rules: [match.not-found]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nuser = \"www\"\nworkers = 4\n"
safe:
  rules: [safe.already-applied]
  outcome: refused
  tree: unchanged
  mentions: ["already applied"]
