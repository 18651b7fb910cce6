description: An operation that fails only at the write follows a finished Update.
codex:
  rules: [files.partial]
  outcome: refused
  stdout: ""
  stderr: "Failed to write file {{root}}/dir\n"
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  tree: unchanged
