description: An Update of added lines alone does not create its file.
rules: [files.update]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/fresh.txt: No such file or directory (os error 2)\n"
safe:
  outcome: refused
  tree: unchanged
