description: Update refuses a directory.
rules: [files.update]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to read file to update {{root}}/lib: path `{{root}}/lib` is not a file\n"
safe:
  outcome: refused
  tree: unchanged
