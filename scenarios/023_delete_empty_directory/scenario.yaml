description: Delete refuses a directory even when it is empty.
rules: [files.delete]
entries:
  cache: { kind: directory }
codex:
  outcome: refused
  entries:
    cache: { kind: directory }
  stdout: ""
  stderr: "Failed to delete file {{root}}/cache\n"
safe:
  outcome: refused
  tree: unchanged
