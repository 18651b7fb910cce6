description: Add fails where a parent is a regular file.
rules: [files.add]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to write file {{root}}/notes.txt/extra\n"
safe:
  outcome: refused
  tree: unchanged
