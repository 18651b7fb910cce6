description: Update needs the file to exist.
rules: [files.update, output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/todo.txt: No such file or directory (os error 2)\n"
safe:
  outcome: refused
  tree: unchanged
