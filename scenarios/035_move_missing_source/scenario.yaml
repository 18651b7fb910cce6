description: A Move of a missing file creates nothing.
rules: [files.move]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/lost.txt: No such file or directory (os error 2)\n"
safe:
  outcome: refused
  tree: unchanged
