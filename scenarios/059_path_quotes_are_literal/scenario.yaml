description: Quotes around a path are part of the name, except under safe.
rules: [format.path]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/'notes.txt'\n"
safe:
  rules: [safe.path-quotes]
  outcome: applied
  tree: empty
