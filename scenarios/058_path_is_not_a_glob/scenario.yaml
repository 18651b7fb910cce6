description: A star in a path matches only a star.
rules: [format.path]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/*.tmp\n"
safe:
  outcome: refused
  tree: unchanged
