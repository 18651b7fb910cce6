description: Quotes around a path are part of the name.
rules: [format.path]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/'notes.txt'\n"
safe:
  outcome: refused
  tree: unchanged
