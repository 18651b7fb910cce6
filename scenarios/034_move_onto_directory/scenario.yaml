description: A Move onto a directory fails and keeps the source.
rules: [files.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to write file {{root}}/done\n"
safe:
  outcome: refused
  tree: unchanged
