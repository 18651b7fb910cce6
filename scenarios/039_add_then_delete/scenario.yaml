description: A file added and then deleted leaves no trace, and is listed twice.
rules: [files.order, output.summary]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA scratch\nD scratch\n"
  stderr: ""
safe:
  outcome: applied
  tree: unchanged
