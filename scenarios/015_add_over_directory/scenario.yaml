description: Add cannot replace a directory.
rules: [files.add, output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to write file {{root}}/docs\n"
safe:
  outcome: refused
  tree: unchanged
