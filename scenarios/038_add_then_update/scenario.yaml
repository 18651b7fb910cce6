description: An Update sees the file that the patch has just added.
rules: [files.order]
codex:
  outcome: applied
  stdout: "Success. Updated the following files:\nA v.txt\nM v.txt\n"
  stderr: ""
safe:
  outcome: applied
