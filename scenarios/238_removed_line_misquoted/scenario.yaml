description: The context is right and the removed line is wrong.
codex:
  rules: [match.not-found]
  outcome: refused
  stdout: ""
  stderr: "Failed to find expected lines in {{root}}/f:\nuser = \"www\"\nport = 9090\nworkers = 4\n"
safe:
  rules: [safe.removed-lines, safe.errors]
  outcome: refused
  tree: unchanged
  mentions: ["port = 80", "port = 9090"]
