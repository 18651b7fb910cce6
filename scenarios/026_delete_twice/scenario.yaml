description: The second Delete of a path finds nothing.
codex:
  rules: [files.order, files.partial]
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/lock\n"
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  tree: unchanged
