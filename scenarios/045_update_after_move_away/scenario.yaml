description: The old name of a moved file is gone for later operations.
codex:
  rules: [files.order, files.partial]
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/notes.txt: No such file or directory (os error 2)\n"
safe:
  rules: [safe.all-or-nothing]
  outcome: refused
  tree: unchanged
