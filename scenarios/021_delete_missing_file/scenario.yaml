description: Delete refuses a file that is not there.
rules: [files.delete, output.errors]
codex:
  outcome: refused
  stdout: ""
  stderr: "Failed to delete file {{root}}/gone.txt\n"
safe:
  outcome: refused
  tree: unchanged
