description: Delete refuses a directory.
rules: [files.delete]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/build\n"
safe:
  outcome: refused
  tree: unchanged
