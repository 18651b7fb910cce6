description: Operations after a failing one are not run.
codex:
  rules: [files.partial]
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/absent\n"
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  tree: unchanged
